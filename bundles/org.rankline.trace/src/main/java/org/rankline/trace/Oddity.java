package org.rankline.trace;

import java.util.Locale;

/** Half of something, whose other half is not in the trace. Shown, but in no total. */
public enum Oddity {
  UNFINISHED_STATE("state that never ended", "states that never ended"),
  STRAY_END("end of a state that never began", "ends of states that never began"),
  UNMATCHED_SEND("send without a receive", "sends without a receive"),
  UNMATCHED_RECEIVE("receive without a send", "receives without a send"),
  SEND_INTO_GAP(
      "send whose receive was not being recorded", "sends whose receives were not being recorded"),
  RECEIVE_FROM_GAP(
      "receive whose send was not being recorded", "receives whose sends were not being recorded");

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
    return this != UNFINISHED_STATE && this != STRAY_END;
  }

  public boolean isSend() {
    return this == UNMATCHED_SEND || this == SEND_INTO_GAP;
  }

  /** False if the other half is only missing because recording was paused. */
  public boolean isFault() {
    return this != SEND_INTO_GAP && this != RECEIVE_FROM_GAP;
  }

  /** That of a message's end without the other, which {@code inGap} says fell in a pause. */
  public static Oddity ofMessage(boolean send, boolean inGap) {
    if (inGap) {
      return send ? SEND_INTO_GAP : RECEIVE_FROM_GAP;
    }
    return send ? UNMATCHED_SEND : UNMATCHED_RECEIVE;
  }
}
