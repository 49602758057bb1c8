package org.rankline.kernel;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import mpi.Comm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;

/** Reaches MPI through Open MPI's Java bindings. */
final class BindingsTransport implements Transport {
  private static final int TAG = 1;
  private static final int PAGE = 4096;

  private final Comm world;
  private final int rank;
  private final int size;
  private final Request[] pending = new Request[2 * WINDOW];
  private Request[] batch = {};
  private int started;
  private ByteBuffer[] buffers = {};

  BindingsTransport() throws IOException {
    try {
      MPI.Init(new String[0]);
      world = MPI.COMM_WORLD;
      rank = world.getRank();
      size = world.getSize();
    } catch (MPIException e) {
      throw new IOException(e);
    }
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
  public String host() throws IOException {
    try {
      return MPI.getProcessorName();
    } catch (MPIException e) {
      throw new IOException(e);
    }
  }

  @Override
  public long allocate(int bytes) {
    buffers = Arrays.copyOf(buffers, buffers.length + 1);
    buffers[buffers.length - 1] =
        MPI.newByteBuffer(bytes + 3 * PAGE).alignedSlice(PAGE).order(ByteOrder.nativeOrder());
    return buffers.length - 1;
  }

  @Override
  public void write(long buffer, int offset, long word) {
    buffers[(int) buffer].putLong(offset, word);
  }

  @Override
  public long read(long buffer, int offset) {
    return buffers[(int) buffer].getLong(offset);
  }

  @Override
  public void send(long buffer, int bytes, int peer) throws IOException {
    try {
      world.send(buffers[(int) buffer], bytes, MPI.BYTE, peer, TAG);
    } catch (MPIException e) {
      throw new IOException(e);
    }
  }

  @Override
  public void receive(long buffer, int bytes, int peer) throws IOException {
    try {
      world.recv(buffers[(int) buffer], bytes, MPI.BYTE, peer, TAG);
    } catch (MPIException e) {
      throw new IOException(e);
    }
  }

  @Override
  public void startSend(long buffer, int bytes, int peer) throws IOException {
    try {
      pending[started++] = world.iSend(buffers[(int) buffer], bytes, MPI.BYTE, peer, TAG);
    } catch (MPIException e) {
      throw new IOException(e);
    }
  }

  @Override
  public void startReceive(long buffer, int bytes, int peer) throws IOException {
    try {
      pending[started++] = world.iRecv(buffers[(int) buffer], bytes, MPI.BYTE, peer, TAG);
    } catch (MPIException e) {
      throw new IOException(e);
    }
  }

  @Override
  public void waitAll() throws IOException {
    try {
      if (batch.length != started) {
        batch = new Request[started];
      }
      System.arraycopy(pending, 0, batch, 0, started);
      started = 0;
      Request.waitAll(batch);
    } catch (MPIException e) {
      throw new IOException(e);
    }
  }

  @Override
  public void broadcast(long buffer, int bytes) throws IOException {
    try {
      world.bcast(buffers[(int) buffer], bytes, MPI.BYTE, 0);
    } catch (MPIException e) {
      throw new IOException(e);
    }
  }

  @Override
  public void sum(long out, long in, int ints) throws IOException {
    try {
      world.allReduce(buffers[(int) out], buffers[(int) in], ints, MPI.INT, MPI.SUM);
    } catch (MPIException e) {
      throw new IOException(e);
    }
  }

  @Override
  public void allToAll(long out, long in, int bytes) throws IOException {
    try {
      world.allToAll(buffers[(int) out], bytes, MPI.BYTE, buffers[(int) in], bytes, MPI.BYTE);
    } catch (MPIException e) {
      throw new IOException(e);
    }
  }

  @Override
  public void barrier() throws IOException {
    try {
      world.barrier();
    } catch (MPIException e) {
      throw new IOException(e);
    }
  }

  @Override
  public double[] gather(double[] mine) throws IOException {
    double[] all = new double[rank == 0 ? size * mine.length : 0];
    try {
      world.gather(mine, mine.length, MPI.DOUBLE, all, mine.length, MPI.DOUBLE, 0);
    } catch (MPIException e) {
      throw new IOException(e);
    }
    return all;
  }

  @Override
  public byte[] gather(byte[] mine) throws IOException {
    byte[] all = new byte[rank == 0 ? size * mine.length : 0];
    try {
      world.gather(mine, mine.length, MPI.BYTE, all, mine.length, MPI.BYTE, 0);
    } catch (MPIException e) {
      throw new IOException(e);
    }
    return all;
  }

  @Override
  public void finish() throws IOException {
    try {
      MPI.Finalize();
    } catch (MPIException e) {
      throw new IOException(e);
    }
  }
}
