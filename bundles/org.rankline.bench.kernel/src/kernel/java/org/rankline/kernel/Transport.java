package org.rankline.kernel;

import java.io.IOException;
import java.nio.ByteBuffer;

/** What the kernel needs of an MPI, on its world communicator. Use it from one thread. */
interface Transport {
  int rank();

  int size();

  String host() throws IOException;

  /** Memory that MPI reads and writes without a copy. */
  ByteBuffer allocate(int bytes);

  void send(ByteBuffer buffer, int bytes, int peer) throws IOException;

  void receive(ByteBuffer buffer, int bytes, int peer) throws IOException;

  void barrier() throws IOException;

  /** On rank 0, the equally long arrays of all ranks, joined in order; elsewhere empty. */
  double[] gather(double[] mine) throws IOException;

  /** As {@link #gather(double[])}. */
  byte[] gather(byte[] mine) throws IOException;

  /** Leaves MPI. Every rank must call it, so a rank that fails must exit without it. */
  void finish() throws IOException;
}
