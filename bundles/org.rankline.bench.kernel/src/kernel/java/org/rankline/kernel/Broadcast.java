package org.rankline.kernel;

import java.io.IOException;

/** Rank 0 sends a message to all others. */
final class Broadcast implements Pattern {

  private final Transport transport;
  private final Payload payload;
  private final long buffer;

  Broadcast(Transport transport, int largest) {
    this.transport = transport;
    payload = new Payload(transport, largest);
    buffer = transport.rank() == 0 ? payload.out : payload.in;
  }

  @Override
  public void run(int bytes, int iterations) throws IOException {
    for (int i = 0; i < iterations; i++) {
      transport.broadcast(buffer, bytes);
    }
  }

  @Override
  public boolean isCollective() {
    return true;
  }

  @Override
  public long bytesMoved(int bytes) {
    return Math.round((double) bytes * (transport.size() - 1) / transport.size());
  }

  @Override
  public void prepare(int bytes) {
    payload.fill(bytes);
  }

  @Override
  public void verify(int bytes) throws IOException {
    if (transport.rank() != 0) {
      payload.expect(bytes, 0);
    }
  }
}
