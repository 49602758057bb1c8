package org.rankline.trace.formats.recording;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.rankline.trace.Ending;
import org.rankline.trace.formats.recording.run.LastCall;
import org.rankline.trace.formats.recording.run.Rank;
import org.rankline.trace.formats.recording.run.RankHeader;
import org.rankline.trace.formats.recording.run.World;

/**
 * How the ranks ended, and the sentences that say so. A file cannot tell that its rank was killed.
 * That is known if the run is over, or if the rank ran on this host and its process is gone.
 */
final class Endings {
  private static final int MOST_NAMED = 16;
  private static final String IN_NO_CALL = "before MPI_Finalize, and in no call that blocks.";
  private static final Duration CLOCK_SLACK = Duration.ofSeconds(5);
  private static final Map<Integer, String> ERRORS =
      Map.of(
          12, "memory ran out",
          27, "the file reached its size limit",
          28, "the disk was full",
          122, "the disk quota was used up");

  private final Run run;
  private final Map<Rank, Ending> endings = new HashMap<>();
  private boolean complete = true;
  private boolean running;

  /**
   * @param over whether the run is known to be over
   */
  Endings(Run run, boolean over) {
    this.run = run;
    String here = over ? "" : hostName();
    for (Rank rank : run.ranks) {
      Ending ending = rank.header().ending();
      if (ending.kind() == Ending.Kind.RUNNING) {
        boolean local = !here.isEmpty() && here.equals(rank.header().host());
        rank.mayRun = !over && (!local || isAlive(rank.header()));
        running |= rank.mayRun && local;
        complete &= !rank.mayRun;
        if (!rank.mayRun) {
          ending = new Ending(Ending.Kind.CUT_SHORT, 0);
        } else if (!local) {
          ending = Ending.UNKNOWN;
        }
      }
      endings.put(rank, ending);
    }
  }

  /** Ranks are recorded on Linux only, and this asks no name server. */
  private static String hostName() {
    try {
      return Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
    } catch (IOException notLinux) {
      return "";
    }
  }

  /** A later process may have been given the same number. */
  private static boolean isAlive(RankHeader header) {
    Instant latest = Instant.ofEpochSecond(0, header.date()).plus(CLOCK_SLACK);
    return header.pid() > 0
        && ProcessHandle.of(header.pid())
            .flatMap(process -> process.info().startInstant())
            .filter(start -> start.isBefore(latest))
            .isPresent();
  }

  Ending of(Rank rank) {
    return endings.getOrDefault(rank, Ending.UNKNOWN);
  }

  /** False if a rank may still be running. */
  boolean isComplete() {
    return complete;
  }

  /** Whether a rank is running on this host. */
  boolean isRunning() {
    return running;
  }

  /** What a user should know of the run; those ranks that did not finish must be surveyed. */
  List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    missing(warnings);
    Sentences stops = new Sentences();
    Sentences places = new Sentences();
    for (Rank rank : run.ranks) {
      RankHeader header = rank.header();
      header.stop().ifPresent(error -> stops.add(stop(error, header), rank));
      if (header.uncounted()) {
        stops.add("The totals of %s lack later calls, and are lower bounds.", rank);
      }
      if (rank.lags) {
        stops.add("The last records of %s may be missing: the file could not be mapped.", rank);
      }
    }
    // A rank that ended of itself comes first: a banner has room for two sentences.
    run.ranks.stream()
        .sorted(Comparator.comparing(rank -> !of(rank).origin().isOwn()))
        .forEach(rank -> place(rank, places));
    stops.addTo(warnings, "Further ranks' recordings stopped early too.");
    if (!complete) {
      warnings.add(running ? "The run goes on." : "The run may still go on, on other hosts.");
    }
    places.addTo(warnings, "The trace shows the calls that further ranks are in.");
    return warnings;
  }

  private void missing(List<String> warnings) {
    List<Integer> missing = new ArrayList<>();
    for (World world : run.worlds) {
      IntStream.range(0, world.size())
          .filter(rank -> !world.isRecorded(rank))
          .forEach(rank -> missing.add(world.process(rank)));
    }
    if (!missing.isEmpty()) {
      warnings.add(
          "The recording lacks "
              + named(missing)
              + ". Did every rank have the recorder, and do all hosts share the folder that it writes to?");
    }
    if (run.worlds.size() > 1) {
      boolean singles = run.worlds.stream().allMatch(world -> world.size() == 1);
      warnings.add(
          "There are "
              + run.worlds.size()
              + " MPI worlds, whose ranks are numbered one world after the other."
              + (singles ? " Each has one rank: is the launcher that of the program's MPI?" : ""));
    }
  }

  private static String stop(int error, RankHeader header) {
    if (error == 0 && header.version() > 2) {
      double kibibytes = header.limit() / 1024.0;
      String size =
          kibibytes < 1024
              ? String.format(Locale.ROOT, "%,.0f KiB", kibibytes)
              : String.format(Locale.ROOT, "%,.1f MiB", kibibytes / 1024);
      return header.limit() == 0
          ? "With a limit of 0, the recording of %s has each call's totals and no timeline."
          : "The timeline of %s stops at the limit of "
              + size
              + ", which --limit sets."
              + (header.uncounted() ? "" : " Each call's totals go on to the end.");
    }
    return "The recording of %s stopped early: "
        + ERRORS.getOrDefault(error, "system error " + error)
        + ".";
  }

  private void place(Rank rank, Sentences places) {
    Ending ending = of(rank);
    String opening = rank.mayRun ? "The records end with %s " : "The run ended with %s ";
    for (LastCall last : rank.lastCalls) {
      places.add(opening + last.place() + ".", rank);
    }
    switch (ending.kind()) {
      case ABORTED ->
          places.add("MPI_Abort was called by %s, with code " + ending.code() + ".", rank);
      case EXITED ->
          places.add(
              opening + "exiting before MPI_Finalize, with status " + ending.code() + ".", rank);
      case SIGNALLED -> {
        if (rank.lastCalls.isEmpty()) {
          places.add(opening + IN_NO_CALL, rank);
        }
        boolean overflowed = ending.origin() == Ending.Origin.STACK_OVERFLOW;
        String cause = overflowed ? ", since a stack overflowed." : ".";
        places.add("Signal " + ending.code() + " ended %s" + cause, rank);
      }
      default -> {
        if (rank.lastCalls.isEmpty() && rank.header().ending().kind() == Ending.Kind.RUNNING) {
          places.add(opening + IN_NO_CALL, rank);
        }
      }
    }
  }

  private static String named(Collection<Integer> ranks) {
    return (ranks.size() == 1 ? "rank " : "ranks ")
        + ranks.stream().limit(MOST_NAMED).map(String::valueOf).collect(Collectors.joining(", "))
        + (ranks.size() > MOST_NAMED ? " and " + (ranks.size() - MOST_NAMED) + " more" : "");
  }

  /** Says each thing once, of all ranks that it is true of. They take the place of its first %s. */
  private static final class Sentences {
    private final Map<String, SortedSet<Integer>> ranks = new LinkedHashMap<>();

    void add(String sentence, Rank rank) {
      ranks.computeIfAbsent(sentence, s -> new TreeSet<>()).add(rank.process());
    }

    void addTo(List<String> warnings, String ifTooMany) {
      ranks.entrySet().stream()
          .limit(MOST_NAMED)
          .forEach(said -> warnings.add(said.getKey().replaceFirst("%s", named(said.getValue()))));
      if (ranks.size() > MOST_NAMED) {
        warnings.add(ifTooMany);
      }
    }
  }
}
