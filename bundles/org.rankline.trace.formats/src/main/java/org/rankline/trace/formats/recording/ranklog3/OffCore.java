package org.rankline.trace.formats.recording.ranklog3;

/**
 * Time in which a thread was ready but had no core, around a call or a run of polls.
 *
 * @param before since the thread's last record
 * @param inside in the call; of a run, in all but its work
 * @param working in the work between a run's polls
 * @param earlier in and between the short calls before it
 */
record OffCore(long before, long inside, long working, long earlier) {
  static final OffCore NONE = new OffCore(0, 0, 0, 0);
}
