package org.rankline.trace.index.store;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.rankline.trace.model.Gap;
import org.rankline.trace.model.Tally;

/**
 * What a timeline has beside its tables: the ends of gaps, and totals of calls that are not on it.
 * Each is an entry among the info, which begins with the value of the timeline's previous one.
 */
public final class TimelineMarks {
  /** What happens to the recording. */
  public enum Change {
    PAUSE,
    RESUME,
    STOP
  }

  private record Mark(int timeline, Change change, long time) {}

  private TimelineMarks() {}

  /** The entry of a change; {@code previous} is 0 for the timeline's first. */
  public static PackedBytes encode(long previous, Change change, long time) {
    return new PackedBytes().add(previous).add(change.ordinal()).add(time);
  }

  /** The entry of a tally, whose category is in the reader's numbers. */
  public static PackedBytes encode(long previous, Tally tally) {
    return new PackedBytes()
        .add(previous)
        .add(tally.category())
        .add(tally.count())
        .add(tally.total())
        .add(tally.exclusive())
        .add(tally.shortest())
        .add(tally.longest());
  }

  /** The gaps of the process that has the timelines in this range, by time. */
  public static List<Gap> gaps(IndexFiles files, int from, int to) {
    List<Mark> marks = new ArrayList<>();
    for (int timeline = to - 1; timeline >= from; timeline--) {
      for (PackedBytes.Reader in : entries(files, timeline, IndexLayout.GAPS)) {
        marks.add(new Mark(timeline, Change.values()[(int) in.number()], in.number()));
      }
    }
    Collections.reverse(marks);
    marks.sort(Comparator.comparingLong(Mark::time));
    List<Gap> gaps = new ArrayList<>();
    Mark paused = null;
    for (Mark mark : marks) {
      if (mark.change() == Change.PAUSE) {
        paused = paused == null ? mark : paused;
        continue;
      }
      if (paused != null) {
        gaps.add(new Gap(paused.timeline(), paused.time(), mark.time(), false));
        paused = null;
      }
      if (mark.change() == Change.STOP) {
        gaps.add(new Gap(mark.timeline(), mark.time(), Gap.OPEN, true));
        return gaps;
      }
    }
    if (paused != null) {
      gaps.add(new Gap(paused.timeline(), paused.time(), Gap.OPEN, false));
    }
    return gaps;
  }

  /** The totals of the timeline's calls that are not on it, by category. */
  public static List<Tally> untimed(IndexFiles files, int timeline) {
    List<Tally> tallies = new ArrayList<>();
    for (PackedBytes.Reader in : entries(files, timeline, IndexLayout.UNTIMED)) {
      int category = files.categoryOf[(int) in.number()];
      long count = in.number();
      long total = in.number();
      tallies.add(new Tally(category, count, total, total, in.number(), in.number(), in.number()));
    }
    tallies.sort(Comparator.comparingInt(Tally::category));
    return tallies;
  }

  /** A chain's entries, the newest first, each after its link. */
  private static List<PackedBytes.Reader> entries(IndexFiles files, int timeline, int chain) {
    List<PackedBytes.Reader> entries = new ArrayList<>();
    long value = files.directory.get((long) timeline * IndexLayout.ENTRY + chain);
    while (value != 0) {
      PackedBytes.Reader in = new PackedBytes.Reader(files.info.bytes(value));
      value = in.number();
      entries.add(in);
    }
    return entries;
  }
}
