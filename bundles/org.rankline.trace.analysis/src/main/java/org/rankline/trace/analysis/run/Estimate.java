package org.rankline.trace.analysis.run;

import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** A reason why an efficiency or a critical path is only an estimate. */
public enum Estimate {
  BOUND("it crosses a wait that is only an upper bound"),
  UNMEASURED("the trace does not tell every wait"),
  POLLS("the trace does not tell work from idling between polls"),
  THREADS("the trace does not tell when a thread idles outside MPI"),
  PAUSED("the trace does not tell which rank was critical in a pause"),
  STOPPED("the trace does not tell which rank was critical when the recording stopped"),
  RANKS_MISSING("some ranks were not recorded"),
  HANG("the run did not finish, and its time after the last progress counts as lost"),
  SAMPLES("samples tell when threads work or idle");

  private final String reason;

  Estimate(String reason) {
    this.reason = reason;
  }

  /** The word for it in JSON, such as {@code ranks-missing}. */
  public String word() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** A clause that can follow "an estimate, as". */
  public String reason() {
    return reason;
  }

  /** All their reasons; empty for an exact figure. */
  public static String describe(Set<Estimate> estimates) {
    return estimates.stream().sorted().map(Estimate::reason).collect(Collectors.joining("; "));
  }
}
