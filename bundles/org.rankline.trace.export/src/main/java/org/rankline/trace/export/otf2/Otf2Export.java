package org.rankline.trace.export.otf2;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.rankline.trace.Counter;
import org.rankline.trace.export.records.Communicators;
import org.rankline.trace.export.records.Excerpt;
import org.rankline.trace.export.records.Group;
import org.rankline.trace.model.CounterTrack;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.Timeline;
import org.rankline.trace.model.Times;

/**
 * Writes a trace as an OTF2 archive: the events a process at a time, then the definitions. A tick
 * is a nanosecond. A location group's id is its process, and the ids of its locations follow each
 * other, as pipit expects.
 */
public final class Otf2Export {
  /**
   * A location; its timeline is -1 if it only keeps the place of a rank that left no records, or
   * only counters.
   */
  record Location(int process, int timeline, long events) {}

  /** Shared out among the threads of a process. */
  private static final int BUFFER_BYTES = 16 << 20;

  private static final int LARGEST_BUFFER = 1 << 17;

  /**
   * The groups stay in memory until the definitions are written. Each counts as 16 members more.
   */
  private static final long MOST_SOURCES = 4 << 20;

  final Excerpt excerpt;
  final Communicators communicators;

  /** The trace's time at tick 0. */
  final long origin;

  // For the definitions, by id.
  final List<Location> locations = new ArrayList<>();
  final Map<Long, Integer> windows = new LinkedHashMap<>();
  final Map<Group, Integer> groups = new LinkedHashMap<>();
  final Map<Counter, Integer> metrics = new LinkedHashMap<>();
  long samples;
  double weights;
  long firstTick = Long.MAX_VALUE;
  long lastTick;

  private final Path folder;
  private final int[] operations;
  private int nextCounter;
  private long strayEnds;
  private long infos;
  private long listedSources;

  private Otf2Export(Excerpt excerpt, Path folder) throws IOException {
    this.excerpt = excerpt;
    this.folder = folder;
    communicators = excerpt.communicators();
    origin = Math.min(0, excerpt.overview().extent().from());
    operations =
        IntStream.range(0, excerpt.overview().categories().size())
            .map(category -> Operations.of(excerpt.mpiCall(category)))
            .toArray();
  }

  /**
   * Writes the archive whole or not at all.
   *
   * @return what the user should know about it
   */
  public static List<String> write(Excerpt excerpt, ArchiveFiles files) throws IOException {
    List<String> notes = new ArrayList<>();
    files.publish(
        (folder, definitions) -> {
          Otf2Export export = new Otf2Export(excerpt, folder);
          export.writeEvents();
          DefinitionFile file = new DefinitionFile(export, definitions);
          file.write();
          export.addNotes(notes);
          return AnchorFile.bytes(export, file);
        });
    return notes;
  }

  private void writeEvents() throws IOException {
    List<Timeline> timelines = excerpt.overview().timelines();
    int to = 0;
    for (int process = 0; process < communicators.everyone().size(); process++) {
      int from = to;
      while (to < timelines.size() && timelines.get(to).process() == process) {
        to++;
      }
      writeProcess(process, from, to);
    }
    // Other tools show the trace's own times, unless that would leave most of their view blank.
    firstTick = firstTick > lastTick - firstTick ? Math.min(firstTick, lastTick) : 0;
  }

  private void writeProcess(int process, int from, int to) throws IOException {
    int count = Math.max(1, to - from);
    List<EventFile> files = new ArrayList<>();
    List<MeasurementWriter> measurements = new ArrayList<>();
    for (int thread = 0; thread < count; thread++) {
      Path file = folder.resolve(locations.size() + thread + ".evt");
      files.add(new EventFile(file, Math.min(LARGEST_BUFFER, BUFFER_BYTES / count)));
      measurements.add(
          new MeasurementWriter(this, from < to ? from + thread : -1, files.get(thread)));
    }
    List<CounterTrack> counters = excerpt.overview().counters();
    while (nextCounter < counters.size() && counters.get(nextCounter).process() == process) {
      measurements.get(0).carry(nextCounter++);
    }
    OpenRequests requests = new OpenRequests();
    OneSidedWriter oneSided = new OneSidedWriter(this, process, requests);
    excerpt.write(
        from,
        to,
        timeline ->
            new LocationWriter(
                this,
                process,
                requests,
                oneSided,
                files.get(timeline - from),
                measurements.get(timeline - from)));
    for (int thread = 0; thread < count; thread++) {
      EventFile file = files.get(thread);
      measurements.get(thread).writeUntil(Long.MAX_VALUE);
      // OTF2's own reader expects this file, although the events use the global ids.
      new ChunkedFile(folder.resolve(locations.size() + ".def"), EventFile.CHUNK, 0).finish();
      locations.add(new Location(process, from < to ? from + thread : -1, file.finish()));
      firstTick = Math.min(firstTick, file.firstTick());
      lastTick = Math.max(lastTick, file.lastTick());
    }
  }

  /** The id of the metric of the counter at this position; like counters of all ranks share it. */
  int metric(int counter) {
    Counter named = excerpt.overview().counters().get(counter).counter();
    return metrics.computeIfAbsent(named, unused -> metrics.size());
  }

  void noteSample(long weight) {
    samples++;
    weights += weight;
  }

  /** The id of a window. */
  int window(long number) {
    return windows.computeIfAbsent(number, unused -> windows.size());
  }

  /** The id of a group of ranks; 0 is that of their locations. */
  int group(Group group) {
    return groups.computeIfAbsent(group, unused -> 1 + groups.size());
  }

  /** The id of the group that a collective receives from, while there is room for new ones. */
  Optional<Integer> sources(int[] processes) {
    if (!hasAllSources()) {
      return Optional.empty();
    }
    int known = groups.size();
    int id = group(communicators.group(processes));
    listedSources += groups.size() > known ? processes.length + 16 : 0;
    return Optional.of(id);
  }

  boolean hasAllSources() {
    return listedSources <= MOST_SOURCES;
  }

  /** The collective operation of a category's calls. */
  int operation(int category) {
    return operations[category];
  }

  void noteInfo(int category, byte[] info) {
    Overview overview = excerpt.overview();
    infos +=
        info.length > 0 && !overview.categories().get(category).info().template().isEmpty() ? 1 : 0;
  }

  void noteStrayEnd() {
    strayEnds++;
  }

  private void addNotes(List<String> notes) {
    notes.addAll(excerpt.notes());
    if (origin + firstTick != 0) {
      notes.add("in other tools, time 0 is " + Times.instant(origin + firstTick) + " in the trace");
    }
    if (!hasAllSources()) {
      notes.add(
          "collectives receive from too many different groups, so later ones do not name theirs");
    }
    if (infos > 0) {
      notes.add(
          String.format(Locale.ROOT, "states and events whose info text is left out: %,d", infos));
    }
    if (strayEnds > 0) {
      notes.add(
          String.format(
              Locale.ROOT, "ends of states that never began, which are left out: %,d", strayEnds));
    }
  }
}
