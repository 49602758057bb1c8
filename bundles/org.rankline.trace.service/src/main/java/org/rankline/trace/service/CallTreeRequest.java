package org.rankline.trace.service;

import java.util.List;
import org.rankline.trace.analysis.calltree.CallTree;
import org.rankline.trace.analysis.calltree.FunctionCosts;
import org.rankline.trace.analysis.calltree.LineCosts;
import org.rankline.trace.analysis.calltree.Step;
import org.rankline.trace.analysis.calltree.TreeShape;
import org.rankline.trace.service.TimelineRequest.PictureFormat;
import org.rankline.trace.service.view.LookSettings;
import org.rankline.trace.service.view.Scope;

/** Requests for where the time goes, by call path, function and line. */
public sealed interface CallTreeRequest<A> extends Request<A> {
  Selection selection();

  /**
   * What figures are taken of.
   *
   * @param waits whether waiting and waiting caused are wanted, which need the analysis; else they
   *     are 0
   * @param root as for an {@link AnalysisRequest}
   */
  record Selection(Scope scope, boolean waits, int root) {
    /** Times alone, which are quick. */
    public static Selection times(Scope scope) {
      return new Selection(scope, false, AnalysisRequest.NO_ROOT);
    }
  }

  /** The lines that have, or cause, at least a ten-thousandth of the time. */
  record Lines(Selection selection) implements CallTreeRequest<LineCosts> {}

  /** Every function, MPI call and region. */
  record Functions(Selection selection) implements CallTreeRequest<FunctionCosts> {}

  /**
   * A node of a call tree, and the weightiest of those below it.
   *
   * @param path from the root to the node
   * @param skip how many of its children to leave out, because an earlier answer had them
   * @param nodes about how many the answer may have
   */
  record Subtree(Selection selection, TreeShape shape, List<Step> path, int skip, int nodes)
      implements CallTreeRequest<CallTree> {
    /** Enough nodes for a screen. */
    public static final int SCREEN = 2000;

    /** Enough for the boxes of a flame graph that can be seen. */
    public static final int PICTURE = 5000;

    /** The root's, for a screen. */
    public Subtree(Selection selection, TreeShape shape) {
      this(selection, shape, List.of(), 0, SCREEN);
    }
  }

  /** A file with the flame graph of a node, in which the shape's filter marks its matches. */
  record DrawFlameGraph(
      Selection selection,
      TreeShape shape,
      List<Step> path,
      PictureFormat format,
      int width,
      LookSettings look)
      implements CallTreeRequest<byte[]> {}
}
