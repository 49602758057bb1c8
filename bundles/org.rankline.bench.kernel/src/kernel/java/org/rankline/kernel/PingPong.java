package org.rankline.kernel;

import java.io.IOException;

/** Each rank of the lower half sends to its partner in the upper half, which sends back. */
final class PingPong implements Pattern {
  private final Transport transport;
  private final boolean serves;
  private final int peer;
  private final long out;
  private final long in;

  PingPong(Transport transport, int largest) {
    int half = transport.size() / 2;
    this.transport = transport;
    serves = transport.rank() < half;
    peer = transport.rank() + (serves ? half : -half);
    out = transport.allocate(largest);
    in = transport.allocate(largest);
  }

  @Override
  public void run(int bytes, int iterations) throws IOException {
    for (int i = 0; i < iterations; i++) {
      if (serves) {
        transport.send(out, bytes, peer);
        transport.receive(in, bytes, peer);
      } else {
        transport.receive(in, bytes, peer);
        transport.send(out, bytes, peer);
      }
    }
  }

  @Override
  public long bytesMoved(int bytes) {
    return bytes;
  }
}
