package org.rankline.trace.render.painter;

import java.util.Arrays;
import java.util.BitSet;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Samples;
import org.rankline.trace.render.Subrow;
import org.rankline.trace.render.Viewport;

/**
 * A timeline's stack in each column: the program's frames, and beneath them the MPI call or library
 * function that they called. A column shows one instant of its time, so a frame's part of many
 * columns is its part of their time.
 */
public final class StackSketch {
  /** A stretch without samples that is narrower than this is too small to show as a guess. */
  private static final int LEAST_GUESSED = 24;

  private final Stacks stacks;
  private final int width;

  /** By level and column: a context; for a call, its category's complement; or 0. */
  private final int[][] frames;

  /** For each column, when its call began or its sample was taken. */
  private final long[] instants;

  private final BitSet likely = new BitSet();
  private final BitSet cut = new BitSet();
  private final BitSet ticks = new BitSet();

  /** Looks up the stack of each column. */
  public StackSketch(Scene scene, Subrow subrow) {
    Viewport view = scene.view();
    stacks = scene.stacks();
    width = view.width();
    frames = new int[subrow.levels()][width];
    instants = new long[width];
    Samples samples = scene.query().samples(subrow.timeline());
    boolean magnified = new SampleWalk(samples, view, 1).isMagnified();
    Calls calls = new Calls(scene.query(), view, scene.look(), subrow.timeline());
    Calls ahead = new Calls(scene.query(), view, scene.look(), subrow.timeline());
    Cursor stuck = calls.unfinished().orElse(null);
    long end = scene.query().overview().lastsUntil(subrow.timeline());
    long next = -1;
    long from = 0;
    long to = Long.MIN_VALUE;
    int known = -1;
    for (int x = 0; x < width; x++) {
      // Uneven steps, which cannot fall in with the period of a loop.
      long time = view.time(x + (SampleWalk.scramble(x) & 255) / 256.0);
      if (time >= to) {
        next = samples.firstEndingAfter(time);
        boolean past = next >= samples.count();
        to = past ? Long.MAX_VALUE : samples.time(next);
        from = past ? to : to - samples.weight(next);
        if (magnified && !past) {
          from = Math.max(from, ahead.endBefore(to));
          ticks.set(view.columnWithin(to), view.x(to) <= width);
        }
      }
      Cursor call =
          stuck != null && time >= stuck.start() && time < end
              ? stuck
              : calls.isOpenAt(time) ? calls.cursor() : null;
      if (call != null) {
        put(x, call.site(), ~call.category());
        instants[x] = call.start();
      } else if (time >= from) {
        int context = samples.context(next);
        put(x, context, stacks.library(context));
        instants[x] = to;
        likely.set(x, magnified);
      } else {
        continue;
      }
      if (known >= 0 && known < x - 1) {
        bridge(known, x, magnified);
      }
      known = x;
    }
  }

  /** Of a stack that is too deep, the last level has the innermost frame. */
  private void put(int x, int context, int leaf) {
    int last = frames.length - 1;
    int depth = stacks.levels(context);
    int level = depth - 1;
    for (int at = stacks.own(context); at != 0; at = stacks.caller(at), level--) {
      if (level <= last) {
        frames[level][x] = at;
      }
    }
    if (leaf != 0 || depth > frames.length) {
      frames[Math.min(depth, last)][x] = leaf != 0 ? leaf : stacks.own(context);
      cut.set(x, depth > last);
    }
  }

  /** Gives the columns between two stacks the callers that both have. */
  private void bridge(int before, int after, boolean magnified) {
    for (int[] level : frames) {
      if (level[before] <= 0 || !isSame(level[before], level[after])) {
        break;
      }
      Arrays.fill(level, before + 1, after, level[after]);
    }
    Arrays.fill(instants, before + 1, after, Long.MIN_VALUE);
    likely.set(before + 1, after, magnified || after - before > LEAST_GUESSED);
  }

  private boolean isSame(int one, int other) {
    return one == other || one > 0 && other > 0 && stacks.nameOf(one) == stacks.nameOf(other);
  }

  /** A context; for a call, the complement of its category; or 0 for nothing. */
  public int frame(int level, int x) {
    return frames[level][x];
  }

  /** Whether a call or a sample lies in the column, which otherwise has its neighbours' callers. */
  public boolean isSeen(int x) {
    return instants[x] != Long.MIN_VALUE;
  }

  /** When the column's call began, or its sample was taken. */
  public long instant(int x) {
    return instants[x];
  }

  /** Whether the column's stack is only likely, since no sample was taken near it. */
  boolean isLikely(int x) {
    return likely.get(x);
  }

  /** Whether frames are left out above this one. */
  boolean followsCut(int level, int x) {
    return level == frames.length - 1 && cut.get(x);
  }

  /** Whether a sample was taken just before the column, in a picture that shows their instants. */
  boolean followsSample(int x) {
    return ticks.get(x);
  }

  /** Whether the box at this level goes on from the column before. */
  public boolean continues(int level, int x) {
    boolean same = x > 0 && x < width;
    for (int above = level; same && above >= 0; above--) {
      same = isSame(frames[above][x - 1], frames[above][x]);
    }
    return same && (frames[level][x] >= 0 || instants[x - 1] == instants[x]);
  }
}
