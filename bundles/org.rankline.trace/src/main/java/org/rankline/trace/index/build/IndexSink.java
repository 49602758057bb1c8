package org.rankline.trace.index.build;

import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.rankline.core.Progress;
import org.rankline.trace.Category;
import org.rankline.trace.Oddity;
import org.rankline.trace.ViewMap;
import org.rankline.trace.index.parallel.Workers;
import org.rankline.trace.index.sort.SortedRuns;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.index.store.IndexLayout;
import org.rankline.trace.index.store.InfoStore;
import org.rankline.trace.model.Limits;
import org.rankline.trace.model.Timeline;
import org.rankline.trace.read.TraceSink;

/** The sink of an index build: sends drawables on to be sorted, and notes what they use. */
final class IndexSink implements TraceSink, Closeable {
  private static final int MOST_WARNINGS = 100;

  /** The part of a build that reading takes, roughly. */
  static final double READING_SHARE = 0.65;

  final Map<Oddity, Long> oddities = new EnumMap<>(Oddity.class);
  final List<String> warnings = new ArrayList<>();
  final List<ViewMap> viewMaps = new ArrayList<>();
  long records;
  long backwardArrows;
  long arrowBytes;
  long lastUnfinished = Long.MIN_VALUE;

  private final Progress progress;
  private final long enough;
  private final SortedRuns[] runs = new SortedRuns[DrawableKind.values().length];
  private InfoStore infos;
  private final Map<Timeline, Integer> timelineNumbers = new HashMap<>();
  private final List<Timeline> timelines = new ArrayList<>();
  private final List<Category> categories = new ArrayList<>();
  private final boolean[] counted = new boolean[Limits.TIMELINES];
  private final boolean[] hasLoose = new boolean[Limits.TIMELINES];
  private final boolean[] usedCategories = new boolean[Limits.CATEGORIES];
  private long lastInfo;
  private long lastNumber;

  /** Asks the reader to stop after {@code enough} records, and then takes no loose halves. */
  IndexSink(Progress progress, long enough) {
    this.progress = progress;
    this.enough = enough;
  }

  void open(Path folder, Workers workers) throws IOException {
    infos = new InfoStore(folder.resolve(IndexLayout.INFO));
    for (DrawableKind kind : DrawableKind.values()) {
      runs[kind.ordinal()] = new SortedRuns(folder.resolve("runs-" + kind), kind.width, workers);
    }
  }

  @Override
  public boolean advance(double fraction) {
    progress.checkCancelled();
    progress.report("Reading", fraction * READING_SHARE);
    return records < enough;
  }

  @Override
  public int timeline(int process, int thread) {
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

  @Override
  public void list(int timeline) {
    counted[timeline] = true;
  }

  @Override
  public int newCategory() {
    if (categories.size() == Limits.CATEGORIES) {
      throw new Limits.Exceeded(Limits.CATEGORIES, "categories");
    }
    categories.add(null);
    return categories.size() - 1;
  }

  @Override
  public void define(int category, Category definition) {
    if (definition.name().getBytes(StandardCharsets.UTF_8).length > Limits.TEXT) {
      throw new Limits.Exceeded(Limits.TEXT, "bytes in the name of a category");
    }
    categories.set(category, definition);
  }

  @Override
  public long withInfo(long number, byte[] info, int length) throws IOException {
    lastNumber = number;
    lastInfo = infos.add(number, info, length);
    return lastInfo;
  }

  @Override
  public void state(int timeline, int category, long start, long end, long value)
      throws IOException {
    long word = use(timeline, category, 0, value);
    runs[DrawableKind.STATES.ordinal()].add(timeline, start, end, word, word);
  }

  @Override
  public void event(int timeline, int category, long time, long value) throws IOException {
    long word = use(timeline, category, 0, value);
    runs[DrawableKind.EVENTS.ordinal()].add(timeline, time, time, word, word);
  }

  @Override
  public void arrow(int from, long sent, int to, long received, int category, int tag, long value)
      throws IOException {
    int backward = received < sent ? 1 : 0;
    backwardArrows += backward;
    if (value > MAX_NUMBER && value != lastInfo) {
      throw new IllegalArgumentException("an arrow's info must be the last that was stored");
    }
    arrowBytes += value > MAX_NUMBER ? lastNumber : value;
    counted[to] = true;
    long word = use(from, category, backward, value);
    runs[DrawableKind.ARROWS.ordinal()].add(
        from, Math.min(sent, received), Math.max(sent, received), word, IndexLayout.pair(tag, to));
  }

  @Override
  public void loose(
      Oddity kind, int timeline, int category, long time, int peer, int tag, long value)
      throws IOException {
    if (records < enough) {
      oddities.merge(kind, 1L, Long::sum);
      if (kind == Oddity.UNFINISHED_STATE) {
        lastUnfinished = Math.max(lastUnfinished, time);
      }
      hasLoose[timeline] = true;
      usedCategories[category] = true;
      long word = IndexLayout.word(category, kind.ordinal(), value);
      runs[DrawableKind.LOOSE.ordinal()].add(
          timeline, time, time, word, IndexLayout.pair(tag, peer));
    }
  }

  @Override
  public void viewMap(ViewMap map) {
    viewMaps.add(map);
  }

  @Override
  public void warn(String message) {
    if (warnings.size() < MOST_WARNINGS) {
      warnings.add(message);
    } else if (warnings.size() == MOST_WARNINGS) {
      warnings.add("there are more faults than these " + MOST_WARNINGS);
    }
  }

  private long use(int timeline, int category, int detail, long value) {
    records++;
    counted[timeline] = true;
    usedCategories[category] = true;
    return IndexLayout.word(category, detail, value);
  }

  /** Ends the reading. */
  Numbering finish() throws IOException {
    infos.finish();
    for (SortedRuns each : runs) {
      each.finish();
    }
    for (int i = 0; i < timelines.size(); i++) {
      if (!counted[i] && !hasLoose[i]) {
        timelines.set(i, null);
      }
    }
    for (int i = 0; i < categories.size(); i++) {
      categories.set(i, usedCategories[i] ? Objects.requireNonNull(categories.get(i)) : null);
    }
    return new Numbering(timelines, categories);
  }

  SortedRuns runs(DrawableKind kind) {
    return runs[kind.ordinal()];
  }

  /** The timelines that have a drawable, or were listed. */
  List<Timeline> countedTimelines() {
    return IntStream.range(0, timelines.size())
        .filter(i -> counted[i])
        .mapToObj(timelines::get)
        .toList();
  }

  @Override
  public void close() throws IOException {
    if (infos != null) {
      infos.close();
    }
    for (SortedRuns each : runs) {
      if (each != null) {
        each.close();
      }
    }
  }
}
