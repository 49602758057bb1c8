package mpi;

/** Compile-time stand-in. */
public class Comm {
  public final native int getRank() throws MPIException;

  public final native int getSize() throws MPIException;

  public final native void send(Object buffer, int count, Datatype type, int peer, int tag)
      throws MPIException;

  public final native Status recv(Object buffer, int count, Datatype type, int peer, int tag)
      throws MPIException;

  public final native void barrier() throws MPIException;

  public final native void gather(
      Object mine, int count, Datatype type, Object all, int each, Datatype allType, int root)
      throws MPIException;

  public final native Request iSend(
      java.nio.Buffer buffer, int count, Datatype type, int peer, int tag) throws MPIException;

  public final native Request iRecv(
      java.nio.Buffer buffer, int count, Datatype type, int peer, int tag) throws MPIException;

  public final native void bcast(Object buffer, int count, Datatype type, int root)
      throws MPIException;

  public final native void allReduce(Object out, Object in, int count, Datatype type, Op op)
      throws MPIException;

  public final native void allToAll(
      Object out, int count, Datatype type, Object in, int each, Datatype inType)
      throws MPIException;
}
