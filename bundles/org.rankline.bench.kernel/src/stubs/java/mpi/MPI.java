package mpi;

/** Compile-time stand-in. */
public final class MPI {
  public static Intracomm COMM_WORLD;
  public static Datatype BYTE;
  public static Datatype DOUBLE;
  public static Datatype INT;
  public static Op SUM;

  public static native String[] Init(String[] args) throws MPIException;

  public static native void Finalize() throws MPIException;

  public static native String getProcessorName() throws MPIException;

  public static native java.nio.ByteBuffer newByteBuffer(int bytes);
}
