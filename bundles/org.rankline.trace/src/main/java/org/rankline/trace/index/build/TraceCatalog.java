package org.rankline.trace.index.build;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.Capability;
import org.rankline.trace.Category;
import org.rankline.trace.Ending;
import org.rankline.trace.OpenCall;
import org.rankline.trace.RunFacts;
import org.rankline.trace.Track;
import org.rankline.trace.ViewMap;
import org.rankline.trace.model.CounterTrack;
import org.rankline.trace.model.Limits;
import org.rankline.trace.model.RunDetails;
import org.rankline.trace.model.Timeline;

/** What a reader defines and declares, from any thread, and which of it the drawables use. */
final class TraceCatalog {
  static final int MOST_WARNINGS = 100;

  final List<String> warnings = new ArrayList<>();
  final List<ViewMap> viewMaps = new ArrayList<>();

  /** By timeline. */
  final Map<Integer, Integer> lastStacks = new HashMap<>();

  /** Whether the reader was told that no more is wanted, so that halves only seem loose. */
  volatile boolean truncated;

  volatile boolean hasGaps;

  private final Map<Timeline, Integer> timelineNumbers = new HashMap<>();
  private final List<Timeline> timelines = new ArrayList<>();
  private final List<@Nullable Category> categories = new ArrayList<>();
  private final Map<Integer, Track> tracks = new HashMap<>();
  private final Set<Capability> capabilities = EnumSet.noneOf(Capability.class);
  private final SortedMap<Integer, Ending> endings = new TreeMap<>();
  private final SortedMap<Integer, Long> clocks = new TreeMap<>();
  private final Map<Integer, OpenCall> openCalls = new HashMap<>();
  private final Set<Integer> pausedProcesses = new HashSet<>();
  private final Set<Integer> stoppedProcesses = new HashSet<>();
  private OptionalLong jobEnd = OptionalLong.empty();
  private RunFacts facts = RunFacts.NONE;
  private long stopped = Long.MAX_VALUE;

  // Threads may race here, since all write true. They look first, to keep their caches.
  private final boolean[] counted = new boolean[Limits.TIMELINES];
  private final boolean[] shown = new boolean[Limits.TIMELINES];
  private final boolean[] usedCategories = new boolean[Limits.CATEGORIES];

  synchronized int timeline(int process, int thread) {
    return timelineNumbers.computeIfAbsent(
        new Timeline(process, thread),
        timeline -> {
          if (timelines.size() == Limits.TIMELINES) {
            throw new Limits.Exceeded(Limits.TIMELINES, "timelines");
          }
          timelines.add(timeline);
          return timelines.size() - 1;
        });
  }

  synchronized int process(int timeline) {
    return timelines.get(timeline).process();
  }

  synchronized int newCategory() {
    if (categories.size() == Limits.CATEGORIES) {
      throw new Limits.Exceeded(Limits.CATEGORIES, "categories");
    }
    categories.add(null);
    return categories.size() - 1;
  }

  synchronized void define(int category, Category definition) {
    checkLength(definition.name(), "the name of a category");
    checkLength(definition.source().file(), "the name of a source file");
    categories.set(category, definition);
  }

  synchronized void describe(int timeline, Track track) {
    checkLength(track.name() + track.host() + track.cores(), "the description of a track");
    tracks.put(timeline, track);
  }

  static void checkLength(String text, String what) {
    if (text.getBytes(StandardCharsets.UTF_8).length > Limits.TEXT) {
      throw new Limits.Exceeded(Limits.TEXT, "bytes in " + what);
    }
  }

  synchronized void declare(Capability... more) {
    Collections.addAll(capabilities, more);
  }

  synchronized void facts(RunFacts known) {
    facts = known;
  }

  synchronized void ended(int process, Ending ending) {
    endings.put(process, ending);
    if (endings.size() > Limits.TIMELINES) {
      throw new Limits.Exceeded(Limits.TIMELINES, "processes");
    }
  }

  synchronized void jobEnded(long time) {
    jobEnd = OptionalLong.of(time);
  }

  synchronized void openCall(int timeline, OpenCall call) {
    checkLength(call.call(), "the name of a call");
    openCalls.put(timeline, call);
    show(timeline);
  }

  synchronized void lastStack(int timeline, int context) {
    lastStacks.put(timeline, context);
    count(timeline);
  }

  synchronized void clock(int process, long number) {
    clocks.put(process, number);
    if (clocks.size() > Limits.TIMELINES) {
      throw new Limits.Exceeded(Limits.TIMELINES, "processes");
    }
  }

  /** The last time that is known of a job that did not simply finish. */
  OptionalLong lastKnown() {
    LongStream ends =
        endings.values().stream()
            .filter(ending -> ending.kind() != Ending.Kind.FINISHED)
            .flatMapToLong(ending -> ending.time().stream());
    return truncated ? OptionalLong.empty() : LongStream.concat(ends, jobEnd.stream()).max();
  }

  synchronized void paused(int process, boolean paused) {
    if (paused) {
      pausedProcesses.add(process);
    } else {
      pausedProcesses.remove(process);
    }
  }

  /** Whether the process ran on after the last that was recorded of it. */
  synchronized boolean endsInGap(int process) {
    return stoppedProcesses.contains(process) || pausedProcesses.contains(process);
  }

  synchronized void stopped(int process, long time) {
    stoppedProcesses.add(process);
    stopped = Math.min(stopped, time);
  }

  synchronized void warn(String message) {
    if (warnings.size() < MOST_WARNINGS) {
      warnings.add(message);
    } else if (warnings.size() == MOST_WARNINGS) {
      warnings.add("there are more faults than these " + MOST_WARNINGS);
    }
  }

  /** Gives the timeline a row, and counts it as a thread of the run. */
  void count(int timeline) {
    if (!counted[timeline]) {
      counted[timeline] = true;
    }
  }

  /** Only gives it a row. */
  void show(int timeline) {
    shown[timeline] = true;
  }

  /** Gives a row to each of these processes that has none. */
  void showProcesses(List<Integer> processes) {
    Set<Integer> present = new HashSet<>();
    IntStream.range(0, timelines.size())
        .filter(i -> counted[i] || shown[i])
        .forEach(i -> present.add(process(i)));
    processes.stream()
        .filter(process -> !present.contains(process))
        .forEach(process -> show(timeline(process, 0)));
  }

  void use(int category) {
    if (!usedCategories[category]) {
      usedCategories[category] = true;
    }
  }

  /** Ends the reading. */
  Numbering number() {
    List<@Nullable Timeline> rows = new ArrayList<>();
    for (int i = 0; i < timelines.size(); i++) {
      rows.add(counted[i] || shown[i] ? timelines.get(i) : null);
    }
    for (int i = 0; i < categories.size(); i++) {
      categories.set(i, usedCategories[i] ? Objects.requireNonNull(categories.get(i)) : null);
    }
    return new Numbering(rows, categories);
  }

  /** The timelines that have a drawable, or were listed. */
  List<Timeline> countedTimelines() {
    return IntStream.range(0, timelines.size())
        .filter(i -> counted[i])
        .mapToObj(timelines::get)
        .toList();
  }

  RunDetails details(
      Numbering numbering,
      long untimedCalls,
      long samples,
      int contexts,
      List<CounterTrack> counters,
      List<Integer> stackDepths) {
    Map<Long, Integer> firsts = new HashMap<>();
    SortedMap<Integer, Integer> shared = new TreeMap<>();
    clocks.forEach(
        (process, clock) -> shared.put(process, firsts.computeIfAbsent(clock, key -> process)));
    SortedMap<Integer, OpenCall> open = new TreeMap<>();
    openCalls.forEach((timeline, call) -> open.put(numbering.timelineOf[timeline], call));
    return new RunDetails(
        capabilities,
        Arrays.stream(numbering.readerTimeline)
            .mapToObj(timeline -> tracks.getOrDefault(timeline, Track.UNNAMED))
            .toList(),
        facts,
        endings,
        jobEnd,
        open,
        shared,
        hasGaps,
        stopped == Long.MAX_VALUE ? OptionalLong.empty() : OptionalLong.of(stopped),
        untimedCalls,
        samples,
        contexts,
        counters,
        stackDepths);
  }
}
