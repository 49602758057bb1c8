package mpi;

/** Compile-time stand-in. */
public final class MPIException extends Exception {
  private static final long serialVersionUID = 1L;
}
