package org.rankline.trace.formats.otf2;

/** What the processes of one reading share. Any thread may use it. */
record Context(
    Anchor anchor,
    boolean ours,
    Definitions definitions,
    Regions regions,
    Communicators communicators,
    Stacks stacks,
    Metrics metrics,
    Warnings warnings,
    long firstTick,
    double nanosPerTick) {}
