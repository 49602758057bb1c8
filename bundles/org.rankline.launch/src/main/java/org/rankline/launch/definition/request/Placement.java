package org.rankline.launch.definition.request;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * How many ranks run, and where.
 *
 * @param hosts empty, a count, or names separated by commas or blanks
 * @param perHost ranks on each host, or 0 for the default
 */
public record Placement(int ranks, String hosts, int perHost) {
  /** The named hosts; none if a count or nothing was given. */
  public List<String> hostNames() {
    return isCount()
        ? List.of()
        : Arrays.stream(hosts.split("[,\\s]+")).filter(name -> !name.isEmpty()).toList();
  }

  /** The number of hosts asked for, by count or by name; 0 if left open. */
  public int hostCount() {
    return isCount() ? Integer.parseInt(hosts.strip()) : hostNames().size();
  }

  /** What makes this placement impossible, as a sentence. */
  public Optional<String> problem() {
    if (ranks < 1 || perHost < 0 || isCount() && hostCount() < 1) {
      return Optional.of("The numbers of ranks, hosts and ranks per host must be at least 1.");
    }
    if (perHost > 0 && hostCount() > 0 && (long) perHost * hostCount() < ranks) {
      return Optional.of(
          ranks + " ranks do not fit on " + hostCount() + " host(s) at " + perHost + " per host.");
    }
    return hostNames().stream()
        .filter(name -> !name.matches("\\w[\\w.@-]*"))
        .findFirst()
        .map(
            name ->
                "'" + name + "' is not a host name. Give a count, or names separated by commas.");
  }

  private boolean isCount() {
    return hosts.strip().matches("\\d{1,9}");
  }
}
