package org.rankline.launch.job;

import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * What a job has left in its folder.
 *
 * @param pid of the process that runs the submit command, or empty before it has started
 * @param gone that process has ended
 * @param status of the submit command or launcher, once it has ended
 * @param ranks of each rank that started: "running", "stopped" or its exit status
 * @param nearLimit the job has lived until its time limit
 * @param cancelled Rankline was asked to cancel it
 */
record Evidence(
    boolean missing,
    String pid,
    boolean gone,
    OptionalInt status,
    List<String> ranks,
    boolean nearLimit,
    boolean cancelled) {
  static String script(JobFolder folder) {
    return "[ -d " + folder.path() + " ] || { echo missing; exit 0; }\n" + folder.command("look");
  }

  static Evidence parse(String out) {
    List<String> lines = out.lines().toList();
    return new Evidence(
        lines.contains("missing"),
        values(lines, "pid ").findFirst().orElse(""),
        lines.contains("gone"),
        values(lines, "status ").mapToInt(Integer::parseInt).findFirst(),
        values(lines, "rank ").toList(),
        lines.contains("limit"),
        lines.contains("cancelled"));
  }

  private static Stream<String> values(List<String> lines, String key) {
    return lines.stream()
        .filter(line -> line.startsWith(key))
        .map(line -> line.substring(key.length()));
  }

  boolean commandEnded() {
    return missing || gone || status.isPresent();
  }

  boolean ranksEnded() {
    return !ranks.isEmpty() && !ranks.contains("running");
  }

  boolean ranksSucceeded() {
    return !ranks.isEmpty() && ranks.stream().allMatch("0"::equals);
  }

  /** The status of a rank that failed by itself. */
  OptionalInt rankFailure() {
    return ranks.stream()
        .filter(rank -> rank.matches("[1-9][0-9]{0,2}"))
        .mapToInt(Integer::parseInt)
        .min();
  }
}
