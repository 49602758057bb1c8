package org.rankline.kernel;

import java.io.IOException;

/**
 * Each rank of the lower half sends a window of messages to its partner in the upper half, which
 * acknowledges it, or sends a window at the same time. As in the OSU benchmarks, the messages of a
 * window share one buffer.
 */
final class Stream implements Pattern {
  private static final int ACKNOWLEDGEMENT_BYTES = 4;

  private final Transport transport;
  private final Payload payload;
  private final long acknowledgement;
  private final boolean sends;
  private final boolean receives;
  private final int peer;

  Stream(Transport transport, int largest, boolean bothWays) {
    this.transport = transport;
    payload = new Payload(transport, largest);
    acknowledgement = transport.allocate(ACKNOWLEDGEMENT_BYTES);
    int half = transport.size() / 2;
    boolean lower = transport.rank() < half;
    peer = transport.rank() + (lower ? half : -half);
    sends = bothWays || lower;
    receives = bothWays || !lower;
  }

  @Override
  public void run(int bytes, int iterations) throws IOException {
    for (int i = 0; i < iterations; i++) {
      for (int m = 0; receives && m < Transport.WINDOW; m++) {
        transport.startReceive(payload.in, bytes, peer);
      }
      for (int m = 0; sends && m < Transport.WINDOW; m++) {
        transport.startSend(payload.out, bytes, peer);
      }
      transport.waitAll();
      if (!receives) {
        transport.receive(acknowledgement, ACKNOWLEDGEMENT_BYTES, peer);
      } else if (!sends) {
        transport.send(acknowledgement, ACKNOWLEDGEMENT_BYTES, peer);
      }
    }
  }

  @Override
  public long bytesMoved(int bytes) {
    return (long) Transport.WINDOW * bytes / (sends && receives ? 1 : 2);
  }

  @Override
  public void prepare(int bytes) {
    payload.fill(bytes);
  }

  @Override
  public void verify(int bytes) throws IOException {
    if (receives) {
      payload.expect(bytes, peer);
    }
  }
}
