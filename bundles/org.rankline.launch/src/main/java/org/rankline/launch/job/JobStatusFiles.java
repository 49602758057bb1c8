package org.rankline.launch.job;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a job has left in its folder.
 *
 * @param pid of the process that runs the submit command, or empty before it has started
 * @param gone that process has ended
 * @param status of the submit command or launcher, once it has ended
 * @param ranks of each rank that started: "running", "stopped" or its exit status
 * @param nearLimit the job has lived until its time limit
 * @param cancelled Rankline has cancelled it
 * @param started when its first rank did, if that was asked for
 */
record JobStatusFiles(
    boolean missing,
    String pid,
    boolean gone,
    OptionalInt status,
    List<String> ranks,
    boolean nearLimit,
    boolean cancelled,
    Optional<Instant> started) {
  /** The exit statuses after SIGHUP, SIGINT and SIGTERM. */
  static final Set<Integer> TOLD_TO_END = Set.of(129, 130, 143);

  static String script(JobFolder folder, boolean withStart) {
    return "[ -d "
        + folder.path()
        + " ] || { echo missing; exit 0; }\n"
        + folder.command(withStart ? "look start" : "look");
  }

  static JobStatusFiles parse(String out) {
    List<String> lines = out.lines().toList();
    return new JobStatusFiles(
        lines.contains("missing"),
        values(lines, "pid ").findFirst().orElse(""),
        lines.contains("gone"),
        values(lines, "status ").mapToInt(Integer::parseInt).findFirst(),
        values(lines, "rank ").toList(),
        lines.contains("limit"),
        lines.contains("cancelled"),
        values(lines, "started ")
            .filter(seconds -> seconds.matches("\\d{1,12}"))
            .map(seconds -> Instant.ofEpochSecond(Long.parseLong(seconds)))
            .findFirst());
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

  /** The same, unless a request to end caused it. */
  OptionalInt ownFailure() {
    return rankFailure().stream().filter(code -> !TOLD_TO_END.contains(code)).findFirst();
  }
}
