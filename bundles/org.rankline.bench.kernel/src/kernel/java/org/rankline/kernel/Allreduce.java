package org.rankline.kernel;

import java.io.IOException;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** Every rank gets the sum of all ranks' vectors of 32-bit integers. */
final class Allreduce implements Pattern {
  /** Keeps both integers of a word so small that a sum over 65,536 ranks does not overflow. */
  private static final long SMALL = 0x00003FFF00003FFFL;

  private final Transport transport;
  private final Payload payload;

  Allreduce(Transport transport, int largest) {
    this.transport = transport;
    payload = new Payload(transport, largest);
  }

  @Override
  public void run(int bytes, int iterations) throws IOException {
    for (int i = 0; i < iterations; i++) {
      transport.sum(payload.out, payload.in, bytes / Integer.BYTES);
    }
  }

  @Override
  public boolean isCollective() {
    return true;
  }

  @Override
  public long bytesMoved(int bytes) {
    return bytes;
  }

  @Override
  public void prepare(int bytes) {
    IntToLongFunction common = Payload.message(0, bytes);
    long share = share(transport.rank());
    payload.fill(0, bytes, at -> (common.applyAsLong(at) & SMALL) + share);
  }

  @Override
  public void verify(int bytes) throws IOException {
    IntToLongFunction common = Payload.message(0, bytes);
    long shares = IntStream.range(0, transport.size()).mapToLong(Allreduce::share).sum();
    payload.expect(
        payload.in,
        0,
        bytes,
        at -> (common.applyAsLong(at) & SMALL) * transport.size() + shares,
        "the reduction");
  }

  private static long share(int rank) {
    return Payload.message(rank, 0).applyAsLong(0) & SMALL;
  }
}
