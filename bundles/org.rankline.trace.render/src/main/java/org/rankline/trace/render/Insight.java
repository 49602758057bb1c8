package org.rankline.trace.render;

import org.rankline.trace.analysis.Analysis;

/**
 * What a picture shows of its trace's analysis.
 *
 * @param analysed whether there is one, so that details tell how long a call waited
 * @param root the rank that the analysis assumes as the root, or {@link Analysis#NO_ROOT}
 * @param waits whether the waiting part of every call is hatched
 * @param path whether the critical path is drawn
 */
public record Insight(boolean analysed, int root, boolean waits, boolean path) {
  public static final Insight NONE = new Insight(false, Analysis.NO_ROOT, false, false);

  /** Of the analysis with this root. */
  public static Insight of(int root, boolean waits, boolean path) {
    return new Insight(true, root, waits, path);
  }
}
