package org.rankline.trace.recorder;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.rankline.core.AtomicFiles;
import org.rankline.core.Progress;
import org.rankline.trace.recorder.Groups.Seat;

/**
 * Merges the ranks' files into one CLOG2 file. A first pass numbers calls and communicators; a
 * second merges the threads by time, and holds a buffer for each and no more.
 */
final class Merger {
  private static final int BUFFER_BUDGET = 32 << 20;
  private static final int LEAST_BUFFER = 1 << 10;
  private static final int LARGEST_BUFFER = 1 << 17;
  private static final int REPORT_BYTES = 1 << 22;
  private static final int MOST_NAMED = 16;
  private static final Map<Integer, String> ERRORS =
      Map.of(
          27,
          "the file reached its size limit",
          28,
          "the disk was full",
          122,
          "the disk quota was used up");

  private final Progress progress;
  private final List<String> warnings = new ArrayList<>();
  private final Legend legend = new Legend();
  private final List<Survey> surveys = new ArrayList<>();

  private Merger(Progress progress) {
    this.progress = progress;
  }

  /** Writes the trace whole or not at all, and returns warnings. */
  static List<String> merge(Path folder, Path out, Progress progress) throws IOException {
    Merger merger = new Merger(progress);
    List<RankLog> logs = new ArrayList<>();
    try {
      merger.open(folder, logs);
      merger.survey(merger.largestWorld(logs));
      AtomicFiles.write(out, merger::write);
    } finally {
      for (RankLog log : logs) {
        log.close();
      }
    }
    return List.copyOf(merger.warnings);
  }

  private void open(Path folder, List<RankLog> logs) throws IOException {
    if (Files.isDirectory(folder)) {
      try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.rlog")) {
        for (Path file : files) {
          try {
            logs.add(new RankLog(file));
          } catch (RankLog.NoHeaderException e) {
            warnings.add(e.getMessage() + ", and is left out.");
          }
        }
      }
    }
    if (logs.isEmpty()) {
      throw new NothingRecordedException();
    }
  }

  /**
   * A CLOG2 file holds one MPI_COMM_WORLD, while a script may start several, and a program spawn
   * them.
   */
  private List<RankLog> largestWorld(List<RankLog> logs) {
    Collection<List<RankLog>> worlds =
        logs.stream().collect(Collectors.groupingBy(log -> log.job)).values();
    List<RankLog> world =
        worlds.stream()
            .max(
                Comparator.<List<RankLog>>comparingInt(List::size)
                    .thenComparingLong(files -> files.stream().mapToLong(log -> log.length).sum()))
            .orElseThrow();
    if (worlds.size() > 1) {
      warnings.add(
          "There were "
              + worlds.size()
              + " separate MPI worlds, and the trace holds only the largest."
              + (world.size() == 1
                  ? " Each had one rank: is the launcher that of the program's MPI?"
                  : ""));
    }
    return world.stream().sorted(Comparator.comparingInt(log -> log.rank)).toList();
  }

  private void survey(List<RankLog> world) throws IOException {
    int size = world.get(0).worldSize;
    if (world.size() < size) {
      warnings.add(
          "Only "
              + world.size()
              + " of "
              + size
              + " ranks left records. Do all hosts share the folder that they are written to?");
    }
    world.stream()
        .filter(RankLog::wasStopped)
        .collect(
            Collectors.groupingBy(
                log -> log.error,
                TreeMap::new,
                Collectors.mapping(log -> log.rank, Collectors.toList())))
        .forEach(
            (error, ranks) ->
                warnings.add(
                    "The recording of "
                        + named(ranks)
                        + " stopped early: "
                        + ERRORS.getOrDefault(error, "system error " + error)
                        + "."));
    Groups groups = new Groups(size);
    for (RankLog log : world) {
      progress.checkCancelled();
      progress.report("Merging the ranks' records", 0.2 * surveys.size() / world.size());
      surveys.add(new Survey(log, groups, legend, warnings::add));
    }
  }

  private void write(OutputStream file) throws IOException {
    int threads =
        1
            + surveys.stream()
                .flatMap(survey -> survey.threads.keySet().stream())
                .reduce(0, Math::max);
    Clog2Writer out = new Clog2Writer(file, surveys.get(0).log.worldSize, threads);
    legend.write(out);
    int count = Math.max(1, surveys.stream().mapToInt(survey -> survey.threads.size()).sum());
    int buffer = Math.max(LEAST_BUFFER, Math.min(LARGEST_BUFFER, BUFFER_BUDGET / count));
    List<Strand> strands = new ArrayList<>();
    for (Survey survey : surveys) {
      for (Seat seat : survey.seats.values()) {
        out.announce(seat, survey.seat(Groups.WORLD));
      }
      Map<Integer, String> pending = new LinkedHashMap<>();
      for (int thread : survey.threads.keySet()) {
        strands.add(new Strand(survey, thread, legend, out, pending, buffer));
      }
    }
    interleave(strands, out);
    finish(strands, out);
    out.finish();
  }

  private void interleave(List<Strand> strands, Clog2Writer out) throws IOException {
    PriorityQueue<Strand> queue =
        new PriorityQueue<>(Comparator.comparingLong(strand -> strand.time));
    for (Strand strand : strands) {
      if (strand.next()) {
        queue.add(strand);
      }
    }
    long origin = queue.isEmpty() ? 0 : queue.peek().time;
    double total = surveys.stream().mapToLong(survey -> survey.log.length).sum();
    long done = 0;
    long reported = 0;
    while (!queue.isEmpty()) {
      Strand strand = queue.remove();
      out.at(strand.time - origin, strand.thread);
      done += strand.write();
      if (strand.next()) {
        queue.add(strand);
      }
      if (done - reported > REPORT_BYTES) {
        reported = done;
        progress.checkCancelled();
        progress.report("Merging the ranks' records", 0.2 + 0.8 * done / total);
      }
    }
  }

  /** Says where the ranks were that never reached the end of MPI_Finalize. */
  private void finish(List<Strand> strands, Clog2Writer out) throws IOException {
    Set<Integer> outside = new TreeSet<>();
    surveys.stream()
        .filter(survey -> survey.log.wasCutShort())
        .forEach(survey -> outside.add(survey.log.rank));
    Set<Legend.Call> defined = new HashSet<>();
    Map<String, Set<Integer>> places = new LinkedHashMap<>();
    for (Strand strand : strands) {
      out.at(0, strand.thread);
      Optional<String> call = strand.finish(defined);
      if (call.isPresent()) {
        outside.remove(strand.rank);
        places.computeIfAbsent(call.get(), key -> new TreeSet<>()).add(strand.rank);
      }
    }
    places.entrySet().stream()
        .limit(MOST_NAMED)
        .forEach(
            place ->
                warnings.add(
                    "The run ended with "
                        + named(place.getValue())
                        + " in "
                        + place.getKey()
                        + "."));
    if (places.size() > MOST_NAMED) {
      warnings.add("The trace shows the calls that further ranks ended in.");
    }
    if (!outside.isEmpty()) {
      warnings.add(
          "The run ended with "
              + named(outside)
              + " before MPI_Finalize, and in no call that blocks.");
    }
  }

  private static String named(Collection<Integer> ranks) {
    return (ranks.size() == 1 ? "rank " : "ranks ")
        + ranks.stream().limit(MOST_NAMED).map(String::valueOf).collect(Collectors.joining(", "))
        + (ranks.size() > MOST_NAMED ? " and " + (ranks.size() - MOST_NAMED) + " more" : "");
  }
}
