package org.rankline.trace.analysis.pattern;

/** A way in which a call waits for another rank. docs/waits.md defines each. */
public enum WaitPattern {
  LATE_SENDER("late-sender", "Late sender"),
  LATE_RECEIVER("late-receiver", "Late receiver"),
  WAIT_AT_BARRIER("wait-at-barrier", "Wait at barrier"),
  WAIT_AT_NXN("wait-at-nxn", "Wait at N×N"),
  LATE_BROADCAST("late-broadcast", "Late broadcast"),
  EARLY_REDUCE("early-reduce", "Early reduce");

  private final String word;
  private final String title;

  WaitPattern(String word, String title) {
    this.word = word;
    this.title = title;
  }

  /** Its name in JSON and CSV. */
  public String word() {
    return word;
  }

  /** Its name for people. */
  public String title() {
    return title;
  }
}
