package org.rankline.trace.analysis.calltree;

import java.util.List;

/**
 * All procedures that have time or calls.
 *
 * @param functions by falling own time
 * @param notes what a reader of the figures must know
 */
public record FunctionCosts(List<FunctionCost> functions, List<String> notes) {}
