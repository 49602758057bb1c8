package org.rankline.trace.analysis.code;

/** Takes time by rank and context. The same key may come several times. */
public interface ContextSink {
  /** The context is 0 where the trace has none, and the category is -1 for a sample's. */
  void add(int process, int context, int category, long nanos);
}
