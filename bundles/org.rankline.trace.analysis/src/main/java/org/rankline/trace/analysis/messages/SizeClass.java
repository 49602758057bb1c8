package org.rankline.trace.analysis.messages;

import java.util.OptionalDouble;

/** The messages of {@code least} to {@code most} bytes: 0, 1, 2 to 3, 4 to 7 and so on. */
public record SizeClass(long least, long most, Flow flow) {
  static final int COUNT = Long.SIZE;

  static int indexOf(long bytes) {
    return Long.SIZE - Long.numberOfLeadingZeros(bytes);
  }

  static SizeClass at(int index, Flow flow) {
    return new SizeClass(index == 0 ? 0 : 1L << index - 1, (1L << index) - 1, flow);
  }

  /**
   * What the network gives, in bytes a second, at the mean size of the messages that the achieved
   * rate is made of. Empty if there are none, or the benchmark did not reach that size.
   */
  public OptionalDouble attainable(NetworkRates network) {
    return flow.timed() == 0
        ? OptionalDouble.empty()
        : network.rate((double) flow.timedBytes() / flow.timed());
  }
}
