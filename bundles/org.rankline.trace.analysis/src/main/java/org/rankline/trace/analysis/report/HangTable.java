package org.rankline.trace.analysis.report;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.analysis.hangs.Hang;
import org.rankline.trace.analysis.waits.Place;
import org.rankline.trace.model.Times;

/** Who waits for whom, as a table with a row for each group of like ranks. */
public final class HangTable {
  private HangTable() {}

  /** Without rows if the run is not stuck. */
  public static ResultTable of(Optional<Hang> hang) {
    return ResultTable.of(
        List.of("ranks", "count", "call", "state", "waitingFor", "blamed", "inCycle", "from", "to"),
        () -> hang.stream().flatMap(it -> it.groups().stream().map(group -> row(it, group))));
  }

  private static @Nullable Object[] row(Hang hang, Hang.Group group) {
    Place place = group.place();
    return new Object[] {
      group.ranks().list(),
      group.ranks().size(),
      group.call(),
      group.state(),
      group.waitsFor(),
      group.blamed() && !hang.blamed().isEmpty(),
      group.inCycle(),
      place == null ? null : Times.seconds(place.range().from()),
      place == null ? null : Times.seconds(place.range().to())
    };
  }
}
