package org.rankline.kernel;

import java.io.IOException;

/** Of two partners, the lower rank sends and the upper one sends back. */
final class PingPong implements Pattern {
  /** The peer of a rank that sits out. */
  static final int NOBODY = -1;

  private final Transport transport;
  private final Payload payload;
  private boolean serves;
  private int peer;

  /** Pairs each rank of the lower half with one of the upper half. */
  PingPong(Transport transport, int largest) {
    this.transport = transport;
    payload = new Payload(transport, largest);
    int half = transport.size() / 2;
    pairWith(transport.rank() + (transport.rank() < half ? half : -half));
  }

  void pairWith(int rank) {
    peer = rank;
    serves = transport.rank() < rank;
  }

  @Override
  public void run(int bytes, int iterations) throws IOException {
    if (peer == NOBODY) {
      return;
    }
    // Locals, so that the loop reads no field that can change.
    boolean first = serves;
    int other = peer;
    for (int i = 0; i < iterations; i++) {
      if (first) {
        transport.send(payload.out, bytes, other);
        transport.receive(payload.in, bytes, other);
      } else {
        transport.receive(payload.in, bytes, other);
        transport.send(payload.out, bytes, other);
      }
    }
  }

  @Override
  public long bytesMoved(int bytes) {
    return bytes;
  }

  @Override
  public void prepare(int bytes) {
    payload.fill(bytes);
  }

  @Override
  public void verify(int bytes) throws IOException {
    if (peer != NOBODY) {
      payload.expect(bytes, peer);
    }
  }
}
