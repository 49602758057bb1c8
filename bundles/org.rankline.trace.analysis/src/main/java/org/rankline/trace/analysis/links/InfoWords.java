package org.rankline.trace.analysis.links;

import java.util.function.LongConsumer;

/** Reads words such as {@code root=3} and {@code completed=4,5} from a drawable's info text. */
final class InfoWords {
  static final long NONE = -1;

  private InfoWords() {}

  /** The number after a key such as {@code "root="}, or {@link #NONE}. */
  static long number(String info, String key) {
    int at = after(info, key);
    return at < 0 ? NONE : parse(info, at, end(info, at));
  }

  static void forEach(String info, String key, LongConsumer action) {
    for (int at = after(info, key); at >= 0; ) {
      int end = end(info, at);
      if (end > at) {
        action.accept(parse(info, at, end));
      }
      at = info.startsWith(",", end) ? end + 1 : -1;
    }
  }

  private static int after(String info, String key) {
    int at = info.indexOf(key);
    while (at > 0 && info.charAt(at - 1) != ' ') {
      at = info.indexOf(key, at + 1);
    }
    return at < 0 ? -1 : at + key.length();
  }

  private static int end(String info, int at) {
    while (at < info.length() && info.charAt(at) >= '0' && info.charAt(at) <= '9') {
      at++;
    }
    return at;
  }

  /** OTF2's requests have 64 bits; the last 63 tell them apart. */
  private static long parse(String info, int from, int to) {
    long number = 0;
    for (int at = from; at < to; at++) {
      number = number * 10 + info.charAt(at) - '0';
    }
    return from == to ? NONE : number & Long.MAX_VALUE;
  }
}
