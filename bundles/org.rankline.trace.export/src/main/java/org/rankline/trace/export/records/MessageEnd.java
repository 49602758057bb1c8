package org.rankline.trace.export.records;

/**
 * A send or a receive.
 *
 * @param alone whether the trace lacks the other end
 * @param inGap whether that is because it was not being recorded
 * @param peer the other process
 * @param lane see {@link Lanes}
 */
public record MessageEnd(
    boolean send,
    boolean alone,
    boolean inGap,
    long communicator,
    int lane,
    int peer,
    int tag,
    long bytes,
    long request) {}
