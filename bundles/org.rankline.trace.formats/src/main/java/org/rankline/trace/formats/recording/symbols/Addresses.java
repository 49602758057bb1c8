package org.rankline.trace.formats.recording.symbols;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The addresses that occur in a recording, each once. */
public final class Addresses {
  private final Map<Binary, Set<Long>> byBinary = new LinkedHashMap<>();

  /** Those in one binary; add to them. */
  public Set<Long> in(Binary binary) {
    return byBinary.computeIfAbsent(binary, b -> new HashSet<>());
  }

  Map<Binary, Set<Long>> byBinary() {
    return byBinary;
  }
}
