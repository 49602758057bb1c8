package org.rankline.kernel;

import java.io.IOException;

/** Every rank sends a message of its own to every other. */
final class AllToAll implements Pattern {

  private final Transport transport;
  private final Payload payload;

  AllToAll(Transport transport, int largest) {
    this.transport = transport;
    payload = new Payload(transport, largest * transport.size());
  }

  @Override
  public void run(int bytes, int iterations) throws IOException {
    for (int i = 0; i < iterations; i++) {
      transport.allToAll(payload.out, payload.in, bytes);
    }
  }

  @Override
  public boolean isCollective() {
    return true;
  }

  @Override
  public long bytesMoved(int bytes) {
    return (long) bytes * (transport.size() - 1);
  }

  @Override
  public void prepare(int bytes) {
    for (int to = 0; to < transport.size(); to++) {
      payload.fill(to * bytes, bytes, Payload.message(route(transport.rank(), to), bytes));
    }
  }

  @Override
  public void verify(int bytes) throws IOException {
    for (int from = 0; from < transport.size(); from++) {
      payload.expect(
          payload.in,
          from * bytes,
          bytes,
          Payload.message(route(from, transport.rank()), bytes),
          "rank " + from);
    }
  }

  private long route(int from, int to) {
    return (long) from * transport.size() + to;
  }
}
