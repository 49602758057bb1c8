package org.rankline.trace;

/** Something that a trace can tell, so that the lack of such records means that none occurred. */
public enum Capability {
  /** A collective's number is its communicator, so 0 is really the world. */
  COMMUNICATORS,
  /** Messages have their sizes, so 0 is really an empty one. */
  MESSAGE_SIZES,
  /** Messages have their tags, even if they lack sizes. */
  MESSAGE_TAGS,
  /** Collectives have their roots. */
  ROOTS,
  /** Non-blocking calls have request numbers. */
  REQUESTS,
  /** The beginning and the end of every request are recorded. */
  ALL_REQUESTS,
  /** Receives are paired in the order in which they were posted. */
  POSTING_ORDER,
  /** Probes say what they found. */
  PROBES,
  /** A state that stands for several polls says how many. */
  POLLS,
  /** One-sided calls have their windows and targets. */
  ONE_SIDED,
  /** A state of polls lasts as long as the time inside them, and says what lay between them. */
  POLL_TIMES,
  /** A collective that receives from only some members says from which. */
  SOURCES,
  /** Calls say how long their thread was ready to run but had no core. */
  OFF_CORE,
  /** A thread that ends in a call or a polling loop has an {@link OpenCall}. */
  OPEN_CALLS,
  /** Calls say where they were made. Giving a site declares this. */
  CALL_SITES,
  /** Threads were sampled. Giving a sample declares this. */
  SAMPLES
}
