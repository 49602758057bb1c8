package org.rankline.trace.render;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.rankline.trace.model.Overview;

/** What hangs beneath each of a picture's rows. Immutable. */
public final class Subrows {
  /** For rows of which none can be unfolded. */
  public static final Subrows NONE = new Subrows();

  private final Map<Integer, List<Subrow>> byRow = new HashMap<>();
  private final BitSet foldable = new BitSet();
  private final BitSet unfolded = new BitSet();

  /** For each row and for the end, the height of all subrows above it. */
  private final long[] above;

  private String longestLabel = "";

  private Subrows() {
    above = new long[1];
  }

  /**
   * A row of several timelines has the stack of its first. A rank's counters go beneath its first
   * row, and show if that is unfolded or the trace has nothing else to show.
   *
   * @param timelines those whose rows are unfolded
   * @param allCounters whether counters show beneath folded rows too
   */
  public Subrows(List<Rows.Row> rows, Overview overview, BitSet timelines, boolean allCounters) {
    above = new long[rows.size() + 1];
    Map<Integer, List<Integer>> unplaced = new HashMap<>();
    for (int i = 0; i < overview.counters().size(); i++) {
      unplaced
          .computeIfAbsent(overview.counters().get(i).process(), key -> new ArrayList<>())
          .add(i);
    }
    boolean always = allCounters || !unplaced.isEmpty() && hasOnlyCounters(overview);
    for (int row = 0; row < rows.size(); row++) {
      int timeline = rows.get(row).timelines()[0];
      List<Integer> counters = unplaced.remove(overview.timelines().get(timeline).process());
      int depth = overview.stackDepth(timeline);
      foldable.set(row, depth > 0 || counters != null && !always);
      unfolded.set(row, foldable.get(row) && timelines.get(timeline));
      List<Subrow> subrows = new ArrayList<>();
      if (unfolded.get(row) && depth > 0) {
        subrows.add(Subrow.ofStack(timeline, depth));
      }
      if (counters != null && (always || unfolded.get(row))) {
        for (int counter : counters) {
          String name = overview.counters().get(counter).counter().name();
          subrows.add(new Subrow(timeline, counter, name, height(subrows), Subrow.COUNTER_HEIGHT));
          longestLabel = name.length() > longestLabel.length() ? name : longestLabel;
        }
      }
      if (!subrows.isEmpty()) {
        byRow.put(row, List.copyOf(subrows));
      }
      above[row + 1] = above[row] + height(subrows);
    }
  }

  private static boolean hasOnlyCounters(Overview overview) {
    return overview.totals().stream().allMatch(tally -> tally.count() == 0)
        && IntStream.range(0, overview.timelines().size())
            .allMatch(i -> overview.stackDepth(i) == 0);
  }

  private static int height(List<Subrow> subrows) {
    return subrows.isEmpty() ? 0 : subrows.get(subrows.size() - 1).bottom();
  }

  /** The height of them all. */
  public long height() {
    return above[above.length - 1];
  }

  /** Whether any row has something to unfold. */
  public boolean canUnfold() {
    return !foldable.isEmpty();
  }

  public boolean canUnfold(int row) {
    return foldable.get(row);
  }

  public boolean isUnfolded(int row) {
    return unfolded.get(row);
  }

  List<Subrow> of(int row) {
    return byRow.getOrDefault(row, List.of());
  }

  long heightAbove(int row) {
    return above[Math.max(0, Math.min(row, above.length - 1))];
  }

  String longestLabel() {
    return longestLabel;
  }
}
