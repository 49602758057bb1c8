package org.rankline.trace.model;

/**
 * A time in which a process was not recorded.
 *
 * @param timeline that of the thread that began it
 * @param to {@link #OPEN} if recording never went on
 * @param stopped whether the recorder stopped, as at its limit, and was not paused by the program
 */
public record Gap(int timeline, long from, long to, boolean stopped) {
  public static final long OPEN = Long.MAX_VALUE;
}
