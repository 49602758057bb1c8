package org.rankline.trace.analysis.pattern;

/** A way in which a call waits for another rank. docs/waits.md defines each. */
public enum WaitPattern {
  LATE_SENDER("late-sender", "Late sender"),
  LATE_RECEIVER("late-receiver", "Late receiver"),
  WAIT_AT_BARRIER("wait-at-barrier", "Wait at barrier"),
  WAIT_AT_NXN("wait-at-nxn", "Wait at N×N"),
  LATE_BROADCAST("late-broadcast", "Late broadcast"),
  EARLY_REDUCE("early-reduce", "Early reduce"),
  LATE_MEMBER("late-member", "Late member"),
  EARLY_SCAN("early-scan", "Early scan"),
  WAIT_FOR_NEIGHBORS("wait-for-neighbors", "Wait for neighbours"),
  WAIT_AT_CREATE("wait-at-create", "Wait at create or free"),
  WAIT_AT_FENCE("wait-at-fence", "Wait at fence"),
  WAIT_AT_FILE("wait-at-file", "Wait at file call"),
  WAIT_AT_FINALIZE("wait-at-finalize", "Wait at Finalize"),
  LATE_POST("late-post", "Late post"),
  LATE_COMPLETE("late-complete", "Late complete"),
  LOCK_CONTENTION("lock-contention", "Lock contention"),
  LATE_TARGET("late-target", "Late target");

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

  /** Whether it is a wait for another member of a call that a whole group makes. */
  public boolean isCollective() {
    return compareTo(WAIT_AT_BARRIER) >= 0 && compareTo(WAIT_AT_FINALIZE) <= 0;
  }
}
