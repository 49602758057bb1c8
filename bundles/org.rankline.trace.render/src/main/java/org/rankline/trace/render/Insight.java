package org.rankline.trace.render;

import org.rankline.trace.analysis.Analysis;

/**
 * What a picture shows of its trace's analysis.
 *
 * @param analysis that of the trace that is drawn; null only if nothing is to be shown
 * @param waits whether the waiting part of every call is hatched
 * @param path whether the critical path is drawn
 */
public record Insight(Analysis analysis, boolean waits, boolean path) {
  public static final Insight NONE = new Insight(null, false, false);
}
