package org.rankline.trace.index.query;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.Predicate;
import org.rankline.trace.index.open.RandomTrace;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.Tally;
import org.rankline.trace.model.TimeRange;

/** The answers to queries, from the definitions and by brute force. */
final class LinearScan {
  private record Key(int timeline, DrawableKind kind) {}

  private final RandomTrace trace;
  private final Map<Key, List<Drawable>> tables = new HashMap<>();

  LinearScan(RandomTrace trace) {
    this.trace = trace;
    for (Drawable each : trace.drawables) {
      table(each.timeline(), kind(each)).add(each);
    }
    for (List<Drawable> table : tables.values()) {
      Collections.reverse(table);
      table.sort(Comparator.comparingLong(Drawable::start).thenComparingLong(d -> -d.end()));
      addDepths(table);
    }
  }

  private static DrawableKind kind(Drawable drawable) {
    if (drawable instanceof Drawable.State) {
      return DrawableKind.STATES;
    }
    if (drawable instanceof Drawable.Event) {
      return DrawableKind.EVENTS;
    }
    return drawable instanceof Drawable.Arrow ? DrawableKind.ARROWS : DrawableKind.LOOSE;
  }

  private static void addDepths(List<Drawable> table) {
    List<Drawable> open = new ArrayList<>();
    for (int i = 0; i < table.size(); i++) {
      if (table.get(i) instanceof Drawable.State s) {
        open.removeIf(other -> other.end() <= s.start());
        table.set(
            i,
            new Drawable.State(
                s.timeline(),
                s.category(),
                s.start(),
                s.end(),
                open.size(),
                s.communicator(),
                s.info()));
        open.add(s);
      }
    }
  }

  /** By start, longer ones first, and of equal ones the one given last first. */
  List<Drawable> table(int timeline, DrawableKind kind) {
    return tables.computeIfAbsent(new Key(timeline, kind), key -> new ArrayList<>());
  }

  /** Those that share a nanosecond with the range, counting an instant as one. */
  List<Drawable> within(int timeline, DrawableKind kind, TimeRange range) {
    return table(timeline, kind).stream()
        .filter(
            d ->
                Math.max(d.start(), range.from())
                    < Math.min(Math.max(d.end(), d.start() + 1), range.to()))
        .toList();
  }

  /** For each nanosecond of the range, the chosen state that began last among the open; or null. */
  Drawable[] owners(int timeline, TimeRange range, Predicate<Drawable> chosen) {
    Drawable[] owners = new Drawable[(int) range.length()];
    for (Drawable state : within(timeline, DrawableKind.STATES, range)) {
      if (chosen.test(state)) {
        Arrays.fill(owners, offset(state.start(), range), offset(state.end(), range), state);
      }
    }
    return owners;
  }

  List<Tally> profile(TimeRange range, int[] timelines) {
    int count = trace.categories.size();
    LongSummaryStatistics[] lengths = new LongSummaryStatistics[count];
    Arrays.setAll(lengths, i -> new LongSummaryStatistics());
    long[] inclusive = new long[count];
    long[] exclusive = new long[count];
    for (int timeline : timelines) {
      BitSet[] open = new BitSet[count];
      Arrays.setAll(open, i -> new BitSet());
      for (DrawableKind kind :
          List.of(DrawableKind.STATES, DrawableKind.EVENTS, DrawableKind.ARROWS)) {
        for (Drawable each : within(timeline, kind, range)) {
          int from = offset(each.start(), range);
          int to = offset(each.end(), range);
          lengths[each.category()].accept(to - from);
          if (kind == DrawableKind.STATES) {
            open[each.category()].set(from, to);
          } else {
            inclusive[each.category()] += to - from;
          }
        }
      }
      Arrays.setAll(inclusive, i -> inclusive[i] + open[i].cardinality());
      for (Drawable owner : owners(timeline, range, state -> true)) {
        if (owner != null) {
          exclusive[owner.category()]++;
        }
      }
    }
    List<Tally> tallies = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      LongSummaryStatistics n = lengths[i];
      tallies.add(
          n.getCount() == 0
              ? Tally.empty(i)
              : new Tally(
                  i, n.getCount(), n.getSum(), inclusive[i], exclusive[i], n.getMin(), n.getMax()));
    }
    return tallies;
  }

  private static int offset(long time, TimeRange range) {
    return (int) Math.max(0, Math.min(range.length(), time - range.from()));
  }
}
