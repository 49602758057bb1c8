package org.rankline.trace.formats.recording.ranklog3;

/** Where a thread was last seen outside MPI, and when; the context is 0 if that is not known. */
record LastStack(int context, long time) {
  static final int BYTES = 16;
  static final LastStack NONE = new LastStack(0, 0);
}
