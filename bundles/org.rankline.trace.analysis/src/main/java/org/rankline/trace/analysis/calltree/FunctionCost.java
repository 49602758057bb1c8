package org.rankline.trace.analysis.calltree;

/**
 * The figures of a procedure, wherever it was called from.
 *
 * @param line its dearest, or 0
 */
public record FunctionCost(Procedure procedure, int line, Figures figures) {}
