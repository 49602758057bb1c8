package org.rankline.kernel;

import java.io.IOException;

/** What the kernel needs of an MPI, on its world communicator. Use it from one thread. */
interface Transport {
  int rank();

  int size();

  String host() throws IOException;

  /** A handle of memory that MPI reads and writes without a copy, good until the rank ends. */
  long allocate(int bytes);

  void send(long buffer, int bytes, int peer) throws IOException;

  void receive(long buffer, int bytes, int peer) throws IOException;

  void barrier() throws IOException;

  /** On rank 0, the equally long arrays of all ranks, joined in order; elsewhere empty. */
  double[] gather(double[] mine) throws IOException;

  /** As {@link #gather(double[])}. */
  byte[] gather(byte[] mine) throws IOException;

  /** Leaves MPI. Every rank must call it, so a rank that fails must exit without it. */
  void finish() throws IOException;
}
