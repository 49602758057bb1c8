package org.rankline.trace.analysis.calltree;

import java.util.List;
import org.rankline.trace.CodePlace;

/**
 * A node of a call tree, with some of what lies below it.
 *
 * @param place where to look in the source: the procedure's dearest line here or, for MPI and the
 *     system's code, the dearest line of the program that calls it
 * @param children the weightiest first
 * @param more how many children come after those
 */
public record CallNode(
    Step step, CodePlace place, Figures figures, Spread spread, List<CallNode> children, int more) {
  /** Whether its place is a frame of the trace's stacks, so that a search can find it. */
  public boolean isInStacks() {
    return switch (step.procedure().kind()) {
      case PROGRAM, SYSTEM -> true;
      case IDLE -> figures.samples() > 0;
      case MPI -> !place.function().equals(step.procedure().name());
      case REGION, TRACER, REST -> false;
    };
  }
}
