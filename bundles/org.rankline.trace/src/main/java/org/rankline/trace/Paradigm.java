package org.rankline.trace;

/** Whose code the states of a category are. */
public enum Paradigm {
  /** The trace does not say, so the name of an MPI call makes it one. */
  UNSTATED,
  MPI,
  /** The program's own, whatever its name. */
  USER,
  /** The tracer's overhead, such as writing its buffer out. */
  TRACER
}
