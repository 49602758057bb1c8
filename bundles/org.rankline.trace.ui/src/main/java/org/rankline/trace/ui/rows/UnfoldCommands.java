package org.rankline.trace.ui.rows;

import java.util.BitSet;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.swt.widgets.Control;
import org.rankline.trace.render.Rows;
import org.rankline.trace.service.view.Unfolding;
import org.rankline.trace.ui.PartCommands;
import org.rankline.trace.ui.TraceSession;

/** The commands that show stacks and counters beneath the rows. */
public final class UnfoldCommands {
  private UnfoldCommands() {}

  /** Handles them and adds them to the menu; {@code chosen} gives the selected timelines. */
  static void add(
      TraceSession session,
      Control canvas,
      PartCommands commands,
      MenuManager menu,
      Supplier<BitSet> chosen) {
    IAction stacks = commands.add("unfoldRows", () -> toggleChosen(session, chosen.get()));
    IAction counters =
        commands.add(
            "showCounters",
            () -> {
              Unfolding old = session.arrangement().unfolding();
              set(session, old.withAllCounters(!old.allCounters()));
            });
    menu.add(stacks);
    menu.add(counters);
    Runnable update =
        () -> {
          stacks.setEnabled(session.isOpen() && session.view().rows().subrows().canUnfold());
          counters.setEnabled(session.isOpen() && !session.overview().counters().isEmpty());
        };
    session.listen(canvas, change -> update.run());
    update.run();
  }

  private static void toggleChosen(TraceSession session, BitSet timelines) {
    Rows rows = session.view().rows();
    toggle(
        session,
        timelines.isEmpty() ? IntStream.range(0, rows.size()) : rows.holding(timelines).stream());
  }

  /** Folds these rows if any of them is unfolded, and otherwise unfolds them. */
  public static void toggle(TraceSession session, IntStream which) {
    Rows rows = session.view().rows();
    int[] foldable = which.filter(rows.subrows()::canUnfold).toArray();
    BitSet timelines = new BitSet();
    IntStream.of(foldable).forEach(row -> timelines.set(rows.get(row).timelines()[0]));
    boolean unfold = IntStream.of(foldable).noneMatch(rows.subrows()::isUnfolded);
    set(session, session.arrangement().unfolding().with(timelines, unfold, session.overview()));
  }

  private static void set(TraceSession session, Unfolding unfolding) {
    session.setArrangement(session.arrangement().withUnfolding(unfolding));
  }
}
