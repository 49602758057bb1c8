package org.rankline.trace.service;

/** Whose times an answer has. */
public enum Clock {
  RECORDED,
  REPAIRED,
  /** Repaired if a message or a collective call contradicts the recorded times. */
  AUTO
}
