package org.rankline.launch.definition.request;

/** The MPI library that a program is linked with, which decides how its ranks are started. */
public enum MpiKind {
  OPEN_MPI,
  MPICH,
  UNKNOWN
}
