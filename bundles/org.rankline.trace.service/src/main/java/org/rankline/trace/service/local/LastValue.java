package org.rankline.trace.service.local;

import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps what was last worked out, for the next request with the same key. Safe for any thread. */
final class LastValue<K, V> {
  private volatile Map.@Nullable Entry<K, V> last;

  /** Works a value out. */
  interface Source<V> {
    V get() throws IOException;
  }

  V get(K key, Source<V> source) throws IOException {
    Map.Entry<K, V> known = last;
    if (known != null && known.getKey().equals(key)) {
      return known.getValue();
    }
    V value = source.get();
    put(key, value);
    return value;
  }

  void put(K key, V value) {
    last = Map.entry(key, value);
  }
}
