package org.rankline.trace.ui.legend;

import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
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
import org.rankline.trace.CodePlace;
import org.rankline.trace.SourceLine;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.render.Choice;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.filter.CodeFilter;
import org.rankline.trace.service.SearchRequest.FindLongest;
import org.rankline.trace.service.SearchRequest.FindLongestRun;
import org.rankline.trace.service.TimelineRequest.DetailsOf;
import org.rankline.trace.service.legend.FunctionTimes;
import org.rankline.trace.service.legend.LegendLine;
import org.rankline.trace.service.legend.LegendSelection;
import org.rankline.trace.service.legend.SafePalette;
import org.rankline.trace.ui.BackgroundRunner;
import org.rankline.trace.ui.PartCommands;
import org.rankline.trace.ui.SwtColors;
import org.rankline.trace.ui.TraceSession;
import org.rankline.trace.ui.source.SourceOpener;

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
        onLook("showAllCategories", look -> look.withAll(choice -> choice.withVisible(true)));
    MenuManager menu = new MenuManager();
    menu.add(onSelection("goToLongest", this::goToLongest));
    menu.add(onSelection("findFunction", this::find));
    menu.add(onSelection("openLegendSource", this::openSource));
    menu.add(new Separator());
    menu.add(onSelection("showOnly", which -> change(which::showOnly)));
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
            "useFileColors", look -> look.withAll(choice -> choice.withColor(Category.NO_COLOR))));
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

  private IAction onSelection(String name, Consumer<LegendSelection> work) {
    return onTrace(
        name,
        () -> {
          LegendSelection which = panel.table().selected();
          if (which.lines().isEmpty()) {
            say("Select a category or a function first.");
          } else {
            work.accept(which);
          }
        });
  }

  private IAction onChoices(String name, UnaryOperator<Choice> change) {
    return onSelection(name, which -> change(look -> which.change(look, change)));
  }

  private void change(UnaryOperator<Look> change) {
    panel.session().setLook(change.apply(panel.session().look()));
  }

  private void say(String message) {
    site.getActionBars().getStatusLineManager().setMessage(message);
  }

  private void recolor(LegendSelection which) {
    Look before = panel.session().look();
    LegendLine first = which.lines().get(0);
    ColorDialog dialog = new ColorDialog(site.getShell());
    dialog.setText(
        "Colour of "
            + (which.lines().size() == 1 ? first.name() : which.lines().size() + " lines"));
    dialog.setRGB(SwtColors.of(first.color(before)).getRGB());
    RGB chosen = dialog.open();
    if (chosen != null && stillLists(before)) {
      change(look -> which.change(look, choice -> choice.withColor(SwtColors.of(chosen))));
    }
  }

  private void rename(LegendSelection which) {
    if (which.lines().size() > 1) {
      say("Select one line to rename.");
      return;
    }
    Look before = panel.session().look();
    LegendLine line = which.lines().get(0);
    String own = line.ownName(before);
    InputDialog dialog =
        new InputDialog(
            site.getShell(),
            "Rename Category",
            "Name to show for " + own.replace("&", "&&") + " (leave empty to restore it):",
            line.name(),
            null);
    if (dialog.open() == Window.OK && stillLists(before)) {
      String label = dialog.getValue().strip();
      change(
          look -> which.change(look, choice -> choice.withLabel(label.equals(own) ? "" : label)));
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

  private void find(LegendSelection which) {
    if (which.lines().size() == 1 && which.lines().get(0).isFunction()) {
      panel.session().findCode(CodeFilter.ofFunction(which.functions().get(0).name()));
    } else {
      say("Select one function to find.");
    }
  }

  private void openSource(LegendSelection which) {
    LegendLine line = which.lines().get(0);
    Optional<CodePlace> place = line.function().flatMap(FunctionTimes.Entry::place);
    if (!line.isFunction()) {
      Category category = panel.session().look().categories().get(line.category());
      place =
          Optional.of(new CodePlace(category.name(), "", category.source()))
              .filter(found -> !found.source().equals(SourceLine.NONE));
    }
    place.ifPresentOrElse(
        found -> SourceOpener.open(site.getPage(), found),
        () -> say("The trace gives no source for " + line.name() + "."));
  }

  private void goToLongestRun(LegendSelection which) {
    TraceSession session = panel.session();
    Set<String> names =
        which.functions().stream().map(FunctionTimes.Entry::name).collect(Collectors.toSet());
    seeking.ask(
        session,
        new FindLongestRun(panel.figures().scope(), names, session.lookSettings()),
        found ->
            found.ifPresentOrElse(
                details -> {
                  change(look -> which.change(look, choice -> choice.withVisible(true)));
                  session.reveal(details);
                },
                () -> say("It has no samples of its own in this range, on these ranks.")));
  }

  private void goToLongest(LegendSelection which) {
    if (which.categories().isEmpty()) {
      goToLongestRun(which);
      return;
    }
    TraceSession session = panel.session();

    seeking.ask(
        session,
        new FindLongest(panel.figures().scope(), which.categories()),
        found ->
            found.ifPresentOrElse(
                drawable -> reveal(session, drawable),
                () -> say("There is none in this range, on these ranks.")));
  }

  private void reveal(TraceSession session, Drawable drawable) {
    Look look = session.look();
    if (look.isHidden(drawable.category())) {
      session.setLook(
          look.with(
              i -> i == drawable.category() ? look.choice(i).withVisible(true) : look.choice(i)));
    }
    seeking.ask(session, new DetailsOf(drawable, session.lookSettings()), session::reveal);
  }
}
