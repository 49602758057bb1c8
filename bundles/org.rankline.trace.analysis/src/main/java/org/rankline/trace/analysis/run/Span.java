package org.rankline.trace.analysis.run;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.rankline.trace.model.TimeRange;

/**
 * The time and the ranks that all figures of a report cover.
 *
 * @param range a program's run, cut to the range that was asked for
 * @param parts what is left of it without the pauses of any of its ranks, in order
 * @param processes the world ranks, ascending
 * @param programs the range that was asked for, less only the time of other programs. It has the
 *     messages that a fast rank sends before the last one has left Init
 */
public record Span(
    TimeRange range, List<TimeRange> parts, List<Integer> processes, TimeRange programs) {
  /** Its nanoseconds, without the pauses. */
  public long length() {
    return parts.stream().mapToLong(TimeRange::length).sum();
  }

  /** The nanoseconds of its range in which a rank was not recorded. */
  public long paused() {
    return range.length() - length();
  }

  /** What lies between and around the parts. */
  public List<TimeRange> pauses() {
    return without(range, parts);
  }

  public boolean has(int process) {
    return Collections.binarySearch(processes, process) >= 0;
  }

  /** How much of this time lies in the span. */
  public long overlap(long from, long to) {
    long sum = 0;
    for (int i = firstEndingAfter(from); i < parts.size() && parts.get(i).from() < to; i++) {
      sum += Math.max(0, Math.min(to, parts.get(i).to()) - Math.max(from, parts.get(i).from()));
    }
    return sum;
  }

  /** The first part that ends after this time, or their number. */
  public int firstEndingAfter(long time) {
    int low = 0;
    int high = parts.size();
    while (low < high) {
      int middle = low + high >>> 1;
      if (parts.get(middle).to() <= time) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** Whether both cover the same time of the same ranks. */
  public boolean isLike(Span other) {
    return range.equals(other.range) && processes.equals(other.processes);
  }

  /** What of it lies in a range; of no length, at the nearer end, if nothing does. */
  Span cut(TimeRange wanted) {
    TimeRange cut = clamp(wanted, range);
    List<TimeRange> kept =
        parts.subList(firstEndingAfter(cut.from()), parts.size()).stream()
            .takeWhile(part -> part.from() < cut.to())
            .map(part -> clamp(part, cut))
            .filter(part -> part.length() > 0)
            .toList();
    return new Span(cut, kept, processes, clamp(wanted, programs));
  }

  static TimeRange clamp(TimeRange range, TimeRange limits) {
    return new TimeRange(
        Math.max(limits.from(), Math.min(limits.to(), range.from())),
        Math.max(limits.from(), Math.min(limits.to(), range.to())));
  }

  /** The rest of a range. The holes lie in it, by their starts, and may overlap. */
  static List<TimeRange> without(TimeRange range, List<TimeRange> holes) {
    List<TimeRange> rest = new ArrayList<>();
    long now = range.from();
    for (TimeRange hole : holes) {
      if (hole.from() > now) {
        rest.add(new TimeRange(now, hole.from()));
      }
      now = Math.max(now, hole.to());
    }
    if (now < range.to()) {
      rest.add(new TimeRange(now, range.to()));
    }
    return List.copyOf(rest);
  }
}
