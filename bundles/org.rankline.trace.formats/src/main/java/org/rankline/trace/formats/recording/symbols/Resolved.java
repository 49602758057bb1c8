package org.rankline.trace.formats.recording.symbols;

import java.util.List;
import java.util.Map;

/**
 * What is known of the addresses in one binary.
 *
 * @param symbols for each address the function that holds it, and then those inlined there
 */
record Resolved(Outcome outcome, Map<Long, List<Symbol>> symbols) {
  /** Stored by its position. */
  enum Outcome {
    RESOLVED,
    MISSING,
    CHANGED,
    NO_TOOLS,
    FAILED
  }

  static Resolved not(Outcome outcome) {
    return new Resolved(outcome, Map.of());
  }
}
