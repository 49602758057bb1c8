package org.rankline.kernel;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import mpi.Comm;
import mpi.MPI;
import mpi.MPIException;

/** Reaches MPI through Open MPI's Java bindings. */
final class BindingsTransport implements Transport {
  private static final int TAG = 1;

  private final Comm world;
  private final int rank;
  private final int size;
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
    buffers[buffers.length - 1] = MPI.newByteBuffer(bytes);
    return buffers.length - 1;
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
