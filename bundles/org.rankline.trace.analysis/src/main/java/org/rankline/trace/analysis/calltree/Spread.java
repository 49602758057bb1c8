package org.rankline.trace.analysis.calltree;

/**
 * How a node's total differs between the ranks, in nanoseconds. A rank without it counts with 0.
 *
 * @param leastProcess the lowest rank that has the least
 * @param mostProcess the lowest rank that has the most
 */
public record Spread(long least, int leastProcess, long mean, long most, int mostProcess) {}
