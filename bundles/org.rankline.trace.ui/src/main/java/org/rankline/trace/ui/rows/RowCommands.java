package org.rankline.trace.ui.rows;

import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.jface.action.Separator;
import org.eclipse.jface.dialogs.InputDialog;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.widgets.Control;
import org.rankline.trace.ViewMap;
import org.rankline.trace.render.Rows;
import org.rankline.trace.render.Viewport;
import org.rankline.trace.service.view.RowArrangement;
import org.rankline.trace.ui.PartCommands;
import org.rankline.trace.ui.TraceSession;

/** The commands that size and arrange the timeline's rows. */
public final class RowCommands {
  private static final double HEIGHT_STEP = 1.3;

  private final TraceSession session;
  private final Control canvas;
  private final PartCommands commands;

  /**
   * Handles the commands, fills the menu, and puts a notice of what is left out above the canvas.
   */
  public RowCommands(
      TraceSession session, Control canvas, PartCommands commands, MenuManager menu) {
    this.session = session;
    this.canvas = canvas;
    this.commands = commands;
    menu.add(add("tallerRows", () -> resize(HEIGHT_STEP)));
    menu.add(add("lowerRows", () -> resize(1 / HEIGHT_STEP)));
    menu.add(add("fitRows", () -> session.changeView(RowCommands::toggleFit)));
    menu.add(new Separator());
    List<IAction> onSelection =
        List.of(
            add("moveRowsUp", () -> move(true)),
            add("moveRowsDown", () -> move(false)),
            add("pinRows", this::pin),
            add("hideRows", this::hide));
    onSelection.forEach(menu::add);
    menu.add(new Separator());
    menu.add(add("filterRows", this::filter));
    menu.add(add("showAllRows", this::showAll));
    menu.add(new Separator());
    UnfoldCommands.add(session, canvas, commands, menu, this::chosen);
    IAction fold = add("foldThreads", this::fold);
    menu.add(fold);
    IAction nextMap = add("nextViewMap", this::nextMap);
    MenuManager maps = new MenuManager("&View Map");
    maps.setRemoveAllWhenShown(true);
    maps.addMenuListener(shown -> listMaps(shown, nextMap));
    menu.add(maps);
    menu.add(add("resetRows", this::reset));

    Notice notice = new Notice(canvas, this::filter, this::showAll, "Show all rows");
    Runnable update =
        () -> {
          boolean open = session.isOpen();
          boolean chosen = open && !chosen().isEmpty();
          onSelection.forEach(action -> action.setEnabled(chosen));
          fold.setEnabled(
              open && session.overview().timelines().size() > session.overview().processes());
          notice.show(open ? describe() : "");
        };
    session.listen(canvas, change -> update.run());
    update.run();
  }

  private IAction add(String name, Runnable work) {
    return commands.add(
        name,
        () -> {
          if (session.isOpen()) {
            work.run();
          }
        });
  }

  private String describe() {
    Rows rows = session.view().rows();
    String filter = session.arrangement().filter();
    if (rows.leftOut() == 0 && filter.isEmpty()) {
      return "";
    }
    return String.format(
        Locale.ROOT,
        "Showing %,d of %,d rows%s.",
        rows.size(),
        rows.size() + rows.leftOut(),
        filter.isEmpty() ? "" : ", filtered by \"" + filter + "\"");
  }

  private void resize(double factor) {
    session.changeView(view -> view.withRowHeight(view.rowHeight() * factor));
  }

  private static Viewport toggleFit(Viewport view) {
    return view.equals(view.fitRows()) ? view.readableRows() : view.fitRows();
  }

  /** The timelines of the selected rows, or else that of the selected drawable. */
  private BitSet chosen() {
    BitSet timelines = session.selectedTimelines();
    if (timelines.isEmpty() && session.selected() != null) {
      timelines.set(session.selected().drawable().timeline());
    }
    return timelines;
  }

  private void change(BiFunction<RowArrangement, BitSet, RowArrangement> change) {
    session.setArrangement(change.apply(session.arrangement(), chosen()));
  }

  private void pin() {
    change((old, timelines) -> old.togglePins(timelines, session.overview()));
  }

  private void hide() {
    change((old, timelines) -> old.hide(timelines, session.overview()));
    session.selectTimelines(new BitSet());
  }

  private void move(boolean up) {
    Rows rows = session.view().rows();
    BitSet moved = rows.holding(chosen());
    if (moved.isEmpty()) {
      return;
    }
    int before =
        up ? Math.max(0, moved.nextSetBit(0) - 1) : Math.min(rows.size(), moved.length() + 1);
    session.setArrangement(session.arrangement().move(moved, before, session.overview()));
    session.changeView(view -> view.revealRow(up ? before : before - 1));
  }

  private void filter() {
    InputDialog dialog =
        new InputDialog(
            canvas.getShell(),
            "Filter Rows",
            "Ranks such as 0-3,8 or a part of the rows' names or hosts. Leave it empty for all rows.",
            session.arrangement().filter(),
            this::objection);
    if (dialog.open() == Window.OK) {
      session.setArrangement(session.arrangement().withFilter(dialog.getValue()));
    }
  }

  private String objection(String text) {
    try {
      RowArrangement filtered = session.arrangement().withFilter(text);
      boolean matches =
          text.isBlank() || !session.isOpen() || filtered.rows(session.overview()).size() > 0;
      return matches ? null : "No row matches.";
    } catch (IllegalArgumentException e) {
      return e.getMessage();
    }
  }

  private void showAll() {
    session.setArrangement(session.arrangement().showAll());
  }

  private void fold() {
    RowArrangement old = session.arrangement();
    boolean folded = old.folded() && old.map() == RowArrangement.WORLD;
    session.setArrangement(old.withMap(RowArrangement.WORLD).withFolded(!folded));
  }

  private void nextMap() {
    int next = session.arrangement().map() + 1;
    showMap(next < session.overview().viewMaps().size() ? next : RowArrangement.WORLD);
  }

  private void showMap(int map) {
    session.setArrangement(session.arrangement().withMap(map));
  }

  private void listMaps(IMenuManager menu, IAction next) {
    List<ViewMap> maps = session.isOpen() ? session.overview().viewMaps() : List.of();
    for (int i = RowArrangement.WORLD; i < maps.size(); i++) {
      int map = i;
      String title = map == RowArrangement.WORLD ? "World Ranks" : maps.get(map).title();
      IAction choice =
          new Action(
              title.replace("&", "&&") + (title.contains("@") ? "@" : ""),
              IAction.AS_RADIO_BUTTON) {
            @Override
            public void run() {
              if (isChecked()) {
                showMap(map);
              }
            }
          };
      choice.setChecked(map == session.arrangement().map());
      menu.add(choice);
    }
    menu.add(new Separator());
    menu.add(next);
  }

  private void reset() {
    session.setArrangement(RowArrangement.DEFAULT.withArrows(session.arrangement().arrows()));
    session.changeView(view -> view.readableRows().scrollTo(0));
  }
}
