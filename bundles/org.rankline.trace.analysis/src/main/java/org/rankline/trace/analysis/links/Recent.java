package org.rankline.trace.analysis.links;

import java.util.LinkedHashMap;
import java.util.Map;

/** What a rank has open. Some tracers never end a request, so the oldest of many are forgotten. */
final class Recent<K, V> extends LinkedHashMap<K, V> {
  static final int MOST = 100_000;

  private static final long serialVersionUID = 1L;

  @Override
  protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
    return size() > MOST;
  }
}
