package org.rankline.trace.analysis.findings;

import java.util.Arrays;
import org.rankline.trace.analysis.causes.Activities;
import org.rankline.trace.analysis.run.Efficiency;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.TimeRange;

/** A rank's work in order, cut at its MPI calls. Very many steps are summed in equal blocks. */
final class Steps implements Activities.Visitor {
  private static final int MOST_BLOCKS = 256;

  /** Less than this part of the mean work between two calls is no step of its own. */
  private static final double GLUE = 0.02;

  private final Activities activities;
  private final double least;
  private float[] blocks = new float[8];
  private long width = 1;
  private long count;
  private long open;

  Steps(Scope scope, Efficiency.Rank rank) {
    activities = scope.activities();
    least = GLUE * rank.useful() / (1 + scope.query().count(rank.timeline(), DrawableKind.STATES));
    for (TimeRange part : scope.span().parts()) {
      activities.scan(rank.timeline(), part, this);
      endStep();
    }
  }

  @Override
  public void spent(long from, long to, int activity) {
    Activities.Kind kind = activities.kind(activity);
    if (kind == Activities.Kind.WORK) {
      open += to - from;
    } else if (kind == Activities.Kind.MPI || kind == Activities.Kind.WAITING) {
      endStep();
    }
  }

  private void endStep() {
    if (open > least) {
      if (count == MOST_BLOCKS * width) {
        blocks = Arrays.copyOf(inBlocksOf(2 * width), MOST_BLOCKS);
        width *= 2;
      } else if (count == blocks.length * width) {
        blocks = Arrays.copyOf(blocks, 2 * blocks.length);
      }
      blocks[(int) (count++ / width)] += open;
    }
    open = 0;
  }

  long count() {
    return count;
  }

  /** How many steps a block has; a power of two. */
  long width() {
    return width;
  }

  /** The work in each whole block of so many steps, which is a multiple of the width. */
  float[] inBlocksOf(long steps) {
    int each = (int) (steps / width);
    float[] sums = new float[(int) (count / steps)];
    for (int i = 0; i < sums.length * each; i++) {
      sums[i / each] += blocks[i];
    }
    return sums;
  }
}
