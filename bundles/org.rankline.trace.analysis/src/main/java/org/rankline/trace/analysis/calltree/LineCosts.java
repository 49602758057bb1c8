package org.rankline.trace.analysis.calltree;

import java.util.List;
import java.util.Map;

/**
 * The costly lines of a trace.
 *
 * @param time that of all ranks asked for, of which a line's is a share
 * @param byFile by the path that the trace gives; a file's lines are in ascending order
 * @param atLeast whether the times are only lower bounds
 */
public record LineCosts(long time, Map<String, List<LineCost>> byFile, boolean atLeast) {}
