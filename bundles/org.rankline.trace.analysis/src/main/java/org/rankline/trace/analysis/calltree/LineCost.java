package org.rankline.trace.analysis.calltree;

/**
 * The figures of one line of a source file.
 *
 * @param function the one that has most of its time
 */
public record LineCost(int line, String function, Figures figures) {}
