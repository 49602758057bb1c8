package org.rankline.trace;

import java.util.Locale;

/** Half of something, whose other half is not in the trace. Shown, but in no total. */
public enum Oddity {
  UNFINISHED_STATE("state that never ended", "states that never ended"),
  STRAY_END("end of a state that never began", "ends of states that never began"),
  UNMATCHED_SEND("send without a receive", "sends without a receive"),
  UNMATCHED_RECEIVE("receive without a send", "receives without a send");

  private final String one;
  private final String several;

  Oddity(String one, String several) {
    this.one = one;
    this.several = several;
  }

  /** Such as "send without a receive". */
  public String description() {
    return one;
  }

  /** Such as "3 sends without a receive". */
  public String counted(long count) {
    return String.format(Locale.ROOT, "%,d %s", count, count == 1 ? one : several);
  }

  public boolean isMessage() {
    return this == UNMATCHED_SEND || this == UNMATCHED_RECEIVE;
  }
}
