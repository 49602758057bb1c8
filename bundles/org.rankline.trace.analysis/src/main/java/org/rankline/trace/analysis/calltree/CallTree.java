package org.rankline.trace.analysis.calltree;

import java.util.List;
import java.util.Set;

/**
 * A part of a call tree.
 *
 * @param path from the root to the top node: as much of the one asked for as the tree has
 * @param time that of the whole tree
 * @param ranks how many the figures are summed over
 * @param hasWaits whether waiting and waiting caused are known; else they are 0
 * @param atLeast the kinds of procedures whose times are only lower bounds
 * @param notes what a reader of the figures must know
 */
public record CallTree(
    List<Step> path,
    CallNode top,
    long time,
    int ranks,
    boolean hasWaits,
    Set<Procedure.Kind> atLeast,
    List<String> notes) {}
