package org.rankline.kernel;

import java.io.IOException;

/** Every rank exchanges a message with both of its neighbours at once. */
final class Ring implements Pattern {

  private final Transport transport;
  private final Payload payload;
  private final long fromRight;
  private final int left;
  private final int right;

  Ring(Transport transport, int largest) {
    this.transport = transport;
    payload = new Payload(transport, largest);
    fromRight = transport.allocate(largest);
    left = Math.floorMod(transport.rank() - 1, transport.size());
    right = (transport.rank() + 1) % transport.size();
  }

  @Override
  public void run(int bytes, int iterations) throws IOException {
    for (int i = 0; i < iterations; i++) {
      transport.startReceive(payload.in, bytes, left);
      transport.startReceive(fromRight, bytes, right);
      transport.startSend(payload.out, bytes, right);
      transport.startSend(payload.out, bytes, left);
      transport.waitAll();
    }
  }

  @Override
  public long bytesMoved(int bytes) {
    return 2L * bytes;
  }

  @Override
  public void prepare(int bytes) {
    payload.fill(bytes);
  }

  @Override
  public void verify(int bytes) throws IOException {
    payload.expect(bytes, left);
    payload.expect(fromRight, 0, bytes, Payload.message(right, bytes), "rank " + right);
  }
}
