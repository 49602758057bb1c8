package org.rankline.kernel;

import java.io.IOException;

/** Each rank of the lower half sends to its partner in the upper half, which sends back. */
final class PingPong implements Pattern {

  private final Transport transport;
  private final Payload payload;
  private final boolean serves;
  private final int peer;

  PingPong(Transport transport, int largest) {
    this.transport = transport;
    payload = new Payload(transport, largest);
    int half = transport.size() / 2;
    serves = transport.rank() < half;
    peer = transport.rank() + (serves ? half : -half);
  }

  @Override
  public void run(int bytes, int iterations) throws IOException {
    for (int i = 0; i < iterations; i++) {
      if (serves) {
        transport.send(payload.out, bytes, peer);
        transport.receive(payload.in, bytes, peer);
      } else {
        transport.receive(payload.in, bytes, peer);
        transport.send(payload.out, bytes, peer);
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
    payload.expect(bytes, peer);
  }
}
