package org.rankline.kernel;

import java.io.IOException;

/** What the kernel needs of an MPI, on its world communicator. Use it from one thread. */
interface Transport {
  /** Messages in flight one way in a stream. Twice as many may be started before a wait. */
  int WINDOW = 64;

  int rank();

  int size();

  String host() throws IOException;

  /**
   * A handle of page-aligned memory that MPI reads and writes without a copy, good until the rank
   * ends. It has eight spare bytes, so that a word may start at any of its offsets.
   */
  long allocate(int bytes);

  /** Writes eight bytes in the machine's order. */
  void write(long buffer, int offset, long word);

  long read(long buffer, int offset);

  void send(long buffer, int bytes, int peer) throws IOException;

  void receive(long buffer, int bytes, int peer) throws IOException;

  /** Starts a send, which {@link #waitAll} completes. */
  void startSend(long buffer, int bytes, int peer) throws IOException;

  /** Starts a receive, which {@link #waitAll} completes. */
  void startReceive(long buffer, int bytes, int peer) throws IOException;

  /** Waits for all that was started. */
  void waitAll() throws IOException;

  /** Copies rank 0's buffer to all others. */
  void broadcast(long buffer, int bytes) throws IOException;

  /** Gives every rank the sums of all ranks' 32-bit integers. */
  void sum(long out, long in, int ints) throws IOException;

  /** Sends block i of {@code out}, of so many bytes, to rank i. */
  void allToAll(long out, long in, int bytes) throws IOException;

  void barrier() throws IOException;

  /** On rank 0, the equally long arrays of all ranks, joined in order; elsewhere empty. */
  double[] gather(double[] mine) throws IOException;

  /** As {@link #gather(double[])}. */
  byte[] gather(byte[] mine) throws IOException;

  /** Leaves MPI. Every rank must call it, so a rank that fails must exit without it. */
  void finish() throws IOException;
}
