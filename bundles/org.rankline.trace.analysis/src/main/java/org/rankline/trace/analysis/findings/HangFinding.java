package org.rankline.trace.analysis.findings;

import java.util.List;
import org.rankline.trace.analysis.causes.Chain;
import org.rankline.trace.analysis.hangs.Hang;

/** The finding that tells why a run did not finish. */
final class HangFinding {
  private HangFinding() {}

  static Finding of(Hang hang) {
    List<Integer> blamed = hang.blamed().stream().boxed().toList();
    return new Finding(
        Finding.UNFINISHED,
        hang.text(),
        hang.advice(),
        0,
        0,
        false,
        hang.place(),
        blamed,
        List.of(),
        Chain.NONE,
        hang.code());
  }
}
