package org.rankline.trace.formats.common;

/** Two ints as one long, to look things up by without making an object. */
public final class Keys {
  private Keys() {}

  public static long of(int high, int low) {
    return (long) high << Integer.SIZE | Integer.toUnsignedLong(low);
  }

  public static int high(long key) {
    return (int) (key >> Integer.SIZE);
  }

  public static int low(long key) {
    return (int) key;
  }

  /** Spreads a key, so that the high bits of the result depend on all of it. */
  static long mix(long key) {
    return (key ^ key >>> 29) * 0x9E3779B97F4A7C15L;
  }
}
