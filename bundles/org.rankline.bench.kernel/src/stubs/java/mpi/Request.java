package mpi;

/** Compile-time stand-in. */
public class Request {
  public static native void waitAll(Request[] requests) throws MPIException;
}
