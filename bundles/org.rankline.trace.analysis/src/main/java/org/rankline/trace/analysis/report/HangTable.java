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
        List.of(
            "ranks",
            "count",
            "call",
            "state",
            "waitingFor",
            "blamed",
            "inCycle",
            "from",
            "to",
            "function",
            "file",
            "line"),
        () -> hang.stream().flatMap(it -> it.groups().stream().map(group -> row(it, group))));
  }

  private static @Nullable Object[] row(Hang hang, Hang.Group group) {
    Place place = group.place();
    Object[] cells = {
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
    return CodeTables.joined(cells, CodeTables.cells(group.code()));
  }

  /** The ranks' stacks, each with its frames from the innermost, which CSV can't hold. */
  public static ResultTable stacks(Hang hang) {
    return ResultTable.of(
        CodeTables.columns(List.of("ranks", "count", "state", "frames"), CodeTables.PLACE),
        () -> hang.stacks().stream().map(HangTable::row));
  }

  private static Object[] row(Hang.Stack stack) {
    Object[] cells = {stack.ranks().list(), stack.ranks().size(), stack.state(), frames(stack)};
    return CodeTables.joined(cells, CodeTables.cells(stack.code()));
  }

  private static ResultTable frames(Hang.Stack stack) {
    return ResultTable.of(
        CodeTables.columns(CodeTables.PLACE, List.of("module")),
        () ->
            stack.frames().stream()
                .map(frame -> CodeTables.joined(CodeTables.cells(frame.place()), frame.module())));
  }
}
