package org.rankline.trace.ui.legend;

import java.util.BitSet;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.jface.action.Separator;
import org.eclipse.jface.dialogs.InputDialog;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.RGB;
import org.eclipse.swt.widgets.ColorDialog;
import org.eclipse.swt.widgets.Control;
import org.eclipse.ui.IViewSite;
import org.rankline.trace.Category;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.render.Choice;
import org.rankline.trace.render.Look;
import org.rankline.trace.service.SearchRequest.FindLongest;
import org.rankline.trace.service.legend.SafePalette;
import org.rankline.trace.service.view.Details;
import org.rankline.trace.ui.BackgroundRunner;
import org.rankline.trace.ui.PartCommands;
import org.rankline.trace.ui.SwtColors;
import org.rankline.trace.ui.TraceSession;

/** The commands that change categories, and the menus that offer them. */
final class LegendCommands {
  private final LegendPanel panel;
  private final IViewSite site;
  private final PartCommands commands;
  private final BackgroundRunner seeking;

  LegendCommands(LegendPanel panel, IViewSite site, PartCommands commands) {
    this.panel = panel;
    this.site = site;
    this.commands = commands;
    Control table = panel.table().control();
    seeking = BackgroundRunner.quick("Finding the longest", table);
    IAction recolor = onSelection("changeColor", this::recolor);
    IAction showAll =
        onLook("showAllCategories", look -> look.with(i -> look.choice(i).withVisible(true)));
    MenuManager menu = new MenuManager();
    menu.add(onSelection("goToLongest", this::goToLongest));
    menu.add(new Separator());
    menu.add(
        onSelection(
            "showOnly",
            which -> change(look -> look.with(i -> look.choice(i).withVisible(which.get(i))))));
    menu.add(onChoices("showCategories", choice -> choice.withVisible(true)));
    menu.add(onChoices("hideCategories", choice -> choice.withVisible(false)));
    menu.add(showAll);
    menu.add(new Separator());
    menu.add(recolor);
    menu.add(onSelection("renameCategory", this::rename));
    menu.add(onChoices("includeInSearch", choice -> choice.withSearchable(true)));
    menu.add(onChoices("excludeFromSearch", choice -> choice.withSearchable(false)));
    menu.add(onChoices("resetCategories", choice -> Choice.NONE));
    table.setMenu(menu.createContextMenu(table));
    table.addListener(SWT.DefaultSelection, event -> recolor.run());
    commands.bindKeys(table, "legendKeys");

    LegendFiles files = new LegendFiles(panel, site);
    IMenuManager viewMenu = site.getActionBars().getMenuManager();
    viewMenu.add(showAll);
    viewMenu.add(
        onLook(
            "useSafeColors", look -> SafePalette.apply(look, panel.session().overview().totals())));
    viewMenu.add(
        onLook(
            "useFileColors", look -> look.with(i -> look.choice(i).withColor(Category.NO_COLOR))));
    viewMenu.add(new Separator());
    viewMenu.add(onTrace("saveLegendProfile", files::saveProfile));
    viewMenu.add(onTrace("applyLegendProfile", files::applyProfile));
    viewMenu.add(onTrace("exportLegend", files::exportCsv));
  }

  private IAction onTrace(String name, Runnable work) {
    return commands.add(
        name,
        () -> {
          say(panel.session() == null ? "Open a trace first." : null);
          if (panel.session() != null) {
            work.run();
          }
        });
  }

  private IAction onLook(String name, UnaryOperator<Look> change) {
    return onTrace(name, () -> change(change));
  }

  private IAction onSelection(String name, Consumer<BitSet> work) {
    return onTrace(
        name,
        () -> {
          BitSet which = panel.table().selected();
          if (which.isEmpty()) {
            say("Select a category first.");
          } else {
            work.accept(which);
          }
        });
  }

  private IAction onChoices(String name, UnaryOperator<Choice> change) {
    return onSelection(name, which -> change(look -> look.with(which, change)));
  }

  private void change(UnaryOperator<Look> change) {
    panel.session().setLook(change.apply(panel.session().look()));
  }

  private void say(String message) {
    site.getActionBars().getStatusLineManager().setMessage(message);
  }

  private void recolor(BitSet which) {
    Look before = panel.session().look();
    int first = which.nextSetBit(0);
    ColorDialog dialog = new ColorDialog(site.getShell());
    dialog.setText(
        "Colour of "
            + (which.cardinality() == 1
                ? before.name(first)
                : which.cardinality() + " categories"));
    dialog.setRGB(SwtColors.of(before.color(first)).getRGB());
    RGB chosen = dialog.open();
    if (chosen != null && stillLists(before)) {
      change(look -> look.with(which, choice -> choice.withColor(SwtColors.of(chosen))));
    }
  }

  private void rename(BitSet which) {
    if (which.cardinality() > 1) {
      say("Select one category to rename.");
      return;
    }
    Look before = panel.session().look();
    int category = which.nextSetBit(0);
    String own = before.ownName(category);
    InputDialog dialog =
        new InputDialog(
            site.getShell(),
            "Rename Category",
            "Name to show for " + own.replace("&", "&&") + " (leave empty to restore it):",
            before.name(category),
            null);
    if (dialog.open() == Window.OK && stillLists(before)) {
      String label = dialog.getValue().strip();
      change(look -> look.with(which, choice -> choice.withLabel(label.equals(own) ? "" : label)));
    }
  }

  /** A trace may be replaced while a dialog is open, and its categories numbered anew. */
  private boolean stillLists(Look before) {
    boolean same =
        panel.session() != null && panel.session().look().categories().equals(before.categories());
    if (!same) {
      say("The trace was reloaded meanwhile; nothing was changed.");
    }
    return same;
  }

  private void goToLongest(BitSet which) {
    TraceSession session = panel.session();

    seeking.ask(
        session,
        new FindLongest(panel.figures().scope(), which),
        found ->
            found.ifPresentOrElse(
                drawable -> reveal(session, drawable),
                () -> say("There is none in this range, on these ranks.")));
  }

  private static void reveal(TraceSession session, Drawable drawable) {
    Look look = session.look();
    if (look.isHidden(drawable.category())) {
      session.setLook(
          look.with(
              i -> i == drawable.category() ? look.choice(i).withVisible(true) : look.choice(i)));
    }
    Details details =
        Details.of(drawable, session.overview(), session.look(), session.trace().isShifted());
    session.select(details);
    session.reveal(details);
  }
}
