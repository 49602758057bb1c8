package org.rankline.trace.analysis.calltree;

import java.util.List;
import java.util.Set;

/**
 * All procedures that have time or calls.
 *
 * @param functions by falling own time
 * @param atLeast the kinds of procedures whose times are only lower bounds
 * @param notes what a reader of the figures must know
 */
public record FunctionCosts(
    List<FunctionCost> functions, Set<Procedure.Kind> atLeast, List<String> notes) {}
