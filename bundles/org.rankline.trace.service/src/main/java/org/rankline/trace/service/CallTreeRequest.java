package org.rankline.trace.service;

import org.rankline.trace.analysis.calltree.LineCosts;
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
}
