package org.rankline.kernel;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Reaches any MPI's C library through {@code shim.c}. A buffer's handle is its address. */
final class NativeTransport implements Transport {
  private final int rank;
  private final int size;
  private int started;

  NativeTransport(String library) throws IOException {
    System.load(library);
    check(mpiInit(), "MPI_Init");
    rank = mpiRank();
    size = mpiSize();
  }

  @Override
  public int rank() {
    return rank;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public String host() {
    ByteArrayOutputStream name = new ByteArrayOutputStream();
    for (int next = mpiHostByte(0); next != 0; next = mpiHostByte(name.size())) {
      name.write(next);
    }
    return name.toString(StandardCharsets.UTF_8);
  }

  @Override
  public long allocate(int bytes) {
    return memory(bytes);
  }

  @Override
  public void write(long buffer, int offset, long word) {
    put(buffer, offset, word);
  }

  @Override
  public long read(long buffer, int offset) {
    return get(buffer, offset);
  }

  @Override
  public void send(long buffer, int bytes, int peer) throws IOException {
    check(mpiSend(buffer, bytes, peer), "MPI_Send");
  }

  @Override
  public void receive(long buffer, int bytes, int peer) throws IOException {
    check(mpiRecv(buffer, bytes, peer), "MPI_Recv");
  }

  @Override
  public void startSend(long buffer, int bytes, int peer) throws IOException {
    check(mpiIsend(buffer, bytes, peer, started++), "MPI_Isend");
  }

  @Override
  public void startReceive(long buffer, int bytes, int peer) throws IOException {
    check(mpiIrecv(buffer, bytes, peer, started++), "MPI_Irecv");
  }

  @Override
  public void waitAll() throws IOException {
    check(mpiWaitall(started), "MPI_Waitall");
    started = 0;
  }

  @Override
  public void broadcast(long buffer, int bytes) throws IOException {
    check(mpiBcast(buffer, bytes), "MPI_Bcast");
  }

  @Override
  public void sum(long out, long in, int ints) throws IOException {
    check(mpiAllreduce(out, in, ints), "MPI_Allreduce");
  }

  @Override
  public void allToAll(long out, long in, int bytes) throws IOException {
    check(mpiAlltoall(out, in, bytes), "MPI_Alltoall");
  }

  @Override
  public void barrier() throws IOException {
    check(mpiBarrier(), "MPI_Barrier");
  }

  @Override
  public double[] gather(double[] mine) throws IOException {
    long[] all = gather(Arrays.stream(mine).mapToLong(Double::doubleToRawLongBits).toArray());
    return Arrays.stream(all).mapToDouble(Double::longBitsToDouble).toArray();
  }

  @Override
  public byte[] gather(byte[] mine) throws IOException {
    long[] all = gather(IntStream.range(0, mine.length).mapToLong(i -> mine[i]).toArray());
    byte[] bytes = new byte[all.length];
    for (int i = 0; i < all.length; i++) {
      bytes[i] = (byte) all[i];
    }
    return bytes;
  }

  private long[] gather(long[] mine) throws IOException {
    long[] all = new long[rank == 0 ? size * mine.length : 0];
    long from = memory((long) Long.BYTES * mine.length);
    long to = memory((long) Long.BYTES * all.length);
    for (int i = 0; i < mine.length; i++) {
      put(from, (long) Long.BYTES * i, mine[i]);
    }
    check(mpiGather(from, mine.length, to), "MPI_Gather");
    Arrays.setAll(all, i -> get(to, (long) Long.BYTES * i));
    release(from);
    release(to);
    return all;
  }

  @Override
  public void finish() throws IOException {
    check(mpiFinalize(), "MPI_Finalize");
  }

  private static long memory(long bytes) {
    long address = reserve(bytes);
    if (address == 0) {
      throw new OutOfMemoryError("no " + bytes + " bytes are free");
    }
    return address;
  }

  private static void check(int code, String call) throws IOException {
    if (code != 0) {
      throw new IOException(call + " failed with error " + code + ".");
    }
  }

  private static native int mpiInit();

  private static native int mpiFinalize();

  private static native int mpiRank();

  private static native int mpiSize();

  private static native int mpiHostByte(int index);

  private static native int mpiSend(long buffer, int bytes, int peer);

  private static native int mpiRecv(long buffer, int bytes, int peer);

  private static native int mpiIsend(long buffer, int bytes, int peer, int slot);

  private static native int mpiIrecv(long buffer, int bytes, int peer, int slot);

  private static native int mpiWaitall(int slots);

  private static native int mpiBcast(long buffer, int bytes);

  private static native int mpiAllreduce(long out, long in, int ints);

  private static native int mpiAlltoall(long out, long in, int bytes);

  private static native int mpiBarrier();

  private static native int mpiGather(long mine, int longs, long all);

  private static native long reserve(long bytes);

  private static native void release(long buffer);

  private static native void put(long buffer, long offset, long value);

  private static native long get(long buffer, long offset);
}
