package org.rankline.trace.ui.legend;

import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;
import org.rankline.trace.Capability;
import org.rankline.trace.Oddity;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.service.TimelineRequest.SumLegend;
import org.rankline.trace.service.legend.FunctionTimes;
import org.rankline.trace.service.legend.LegendFigures;
import org.rankline.trace.service.legend.LegendGrouping;
import org.rankline.trace.service.legend.LegendListing;
import org.rankline.trace.service.view.Scope;
import org.rankline.trace.ui.Access;
import org.rankline.trace.ui.BackgroundRunner;
import org.rankline.trace.ui.PartCommands;
import org.rankline.trace.ui.TraceSession;

/** The table with its filter and scope above it, kept in step with a session. */
final class LegendPanel {
  private static final int WINDOW = 1;
  private static final int RANGE = 2;
  private static final int NARROW = 250;

  private final Composite root;
  private final Text filter;
  private final Combo grouping;
  private final Combo time;
  private final Combo ranks;
  private final LegendTable table;
  private final Label summary;
  private final BackgroundRunner profiling;
  private TraceSession session;
  private SumLegend wanted;
  private LegendFigures figures;

  LegendPanel(Composite parent, PartCommands commands) {
    root = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(root);
    Composite bar = new Composite(root, SWT.NONE);
    GridLayoutFactory.swtDefaults()
        .numColumns(2)
        .equalWidth(true)
        .margins(4, 4)
        .spacing(4, 4)
        .applyTo(bar);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(bar);
    time =
        choice(
            bar,
            commands,
            "The time that the figures cover",
            List.of("Whole trace", "Visible window", "Selected range"),
            List.of("Whole", "Visible", "Range"),
            "profileTrace",
            "profileWindow",
            "profileRange");
    ranks =
        choice(
            bar,
            commands,
            "The ranks that the figures cover",
            List.of("All ranks", "Selected ranks"),
            List.of("All", "Selected"),
            "profileAllRanks",
            "profileSelectedRanks");
    filter = new Text(bar, SWT.SEARCH | SWT.ICON_SEARCH | SWT.ICON_CANCEL);
    filter.setMessage("Filter");
    Access.name(filter, filter::getMessage);
    filter.setToolTipText("Lists the categories and functions whose name holds one of these words");
    filter.addListener(
        SWT.Modify,
        event -> {
          measure();
          list();
        });
    GridDataFactory.fillDefaults().grab(true, false).hint(0, SWT.DEFAULT).applyTo(filter);
    commands.add("filterLegend", filter::setFocus);
    grouping =
        choice(
            bar,
            commands,
            "The headings to list the categories under",
            List.of("No groups", "Group by kind", "Group by class"),
            List.of("Flat", "By kind", "By class"),
            "groupByNothing",
            "groupByKind",
            "groupByClass");
    table =
        new LegendTable(
            root,
            this::list,
            (which, visible) ->
                session.setLook(
                    which.change(session.look(), choice -> choice.withVisible(visible))));
    GridDataFactory.fillDefaults().grab(true, true).hint(0, 0).applyTo(table.control());
    summary = new Label(root, SWT.WRAP);
    GridDataFactory.fillDefaults()
        .grab(true, false)
        .hint(0, SWT.DEFAULT)
        .indent(6, 3)
        .applyTo(summary);
    profiling = BackgroundRunner.quick("Profiling", root);
  }

  /** A drop-down list with a command for each item, and brief items for a narrow view. */
  private Combo choice(
      Composite bar,
      PartCommands commands,
      String tip,
      List<String> items,
      List<String> brief,
      String... names) {
    Combo combo = new Combo(bar, SWT.READ_ONLY);
    combo.setItems(items.toArray(String[]::new));
    combo.select(0);
    bar.addListener(
        SWT.Resize,
        event -> {
          List<String> fitting = bar.getSize().x < NARROW ? brief : items;
          if (!fitting.get(0).equals(combo.getItem(0))) {
            int chosen = combo.getSelectionIndex();
            combo.setItems(fitting.toArray(String[]::new));
            combo.select(chosen);
          }
        });
    combo.setToolTipText(tip);
    Access.name(combo, () -> tip);
    GridDataFactory.fillDefaults().grab(true, false).hint(0, SWT.DEFAULT).applyTo(combo);
    combo.addListener(
        SWT.Selection,
        event -> {
          measure();
          list();
        });
    for (int i = 0; i < names.length; i++) {
      int index = i;
      commands.add(
          names[i],
          () -> {
            combo.select(index);
            combo.notifyListeners(SWT.Selection, new Event());
          });
    }
    return combo;
  }

  Control control() {
    return root;
  }

  LegendTable table() {
    return table;
  }

  /** The session with the trace that is listed, or null. */
  TraceSession session() {
    return session;
  }

  /** The figures that are listed. */
  LegendFigures figures() {
    return figures;
  }

  /** Lists the categories of this session, or none for null. */
  void show(TraceSession other) {
    profiling.cancel();
    table.clear();
    session = other;
    // The overview has the whole trace's tallies, but no functions.
    wanted =
        other != null && other.overview().has(Capability.SAMPLES)
            ? null
            : new SumLegend(Scope.WHOLE, "", Set.of());
    figures = other == null ? null : LegendFigures.whole(other.overview());
    measure();
    list();
  }

  /** False between the loading of a trace and the news of it. */
  private boolean isCurrent() {
    return session != null && session.isOpen() && session.overview() == figures.overview();
  }

  /** Asks for new figures if the scope has changed. */
  void measure() {
    if (!isCurrent()) {
      return;
    }
    TimeRange range =
        switch (time.getSelectionIndex()) {
          case WINDOW -> session.view().range();
          case RANGE -> Objects.requireNonNullElse(session.selectedRange(), TimeRange.ALL);
          default -> TimeRange.ALL;
        };
    Scope scope =
        new Scope(
            range, ranks.getSelectionIndex() == 0 ? new BitSet() : session.selectedTimelines());
    String words = session.overview().has(Capability.SAMPLES) ? filter.getText().strip() : "";
    SumLegend request = new SumLegend(scope, words, words.isEmpty() ? Set.of() : renamed());
    if (!request.equals(wanted)) {
      wanted = request;
      profiling.ask(
          session,
          request,
          sums -> {
            figures =
                new LegendFigures(session.overview(), scope, sums.tallies(), sums.functions());
            list();
          });
    }
  }

  private Set<String> renamed() {
    return session.look().functions().byName().entrySet().stream()
        .filter(entry -> !entry.getValue().label().isEmpty())
        .map(Map.Entry::getKey)
        .collect(Collectors.toSet());
  }

  /** Lists the figures again, with the session's look. */
  void list() {
    if (isCurrent()) {
      LegendListing listing =
          new LegendListing(
              filter.getText(),
              LegendGrouping.values()[grouping.getSelectionIndex()],
              table.order(),
              table.isReversed());
      LegendFigures known = session.trace().isShifted() ? figures.withoutMessageTimes() : figures;
      table.show(listing.lines(known, session.look()), session.look());
      summary.setText(summary().replace("&", "&&"));
      root.layout();
    }
  }

  private String summary() {
    StringBuilder text = new StringBuilder(figures.scope().describe(figures.overview()));
    if (figures.overview().oddities().getOrDefault(Oddity.UNFINISHED_STATE, 0L) > 0) {
      text.append("; without states that never ended");
    }
    FunctionTimes functions = figures.functions();
    long hidden =
        session.look().hidden().cardinality()
            + functions.costliest().stream()
                .filter(function -> !session.look().functions().of(function.name()).visible())
                .count();
    if (hidden > 0) {
      text.append(String.format(Locale.ROOT, "; %,d hidden", hidden));
    }
    if (functions.leftOut() > 0) {
      text.append("\n")
          .append(
              String.format(
                  Locale.ROOT,
                  "%,d lesser functions are not listed; the filter finds them.",
                  functions.leftOut()));
    }
    figures
        .scope()
        .caveat(figures.overview())
        .ifPresent(caveat -> text.append("\n").append(caveat));
    if (time.getSelectionIndex() == RANGE && session.selectedRange() == null) {
      text.append("\nNo range is selected: drag in the ruler.");
    }
    if (ranks.getSelectionIndex() > 0 && session.selectedTimelines().isEmpty()) {
      text.append("\nNo rank is selected: click a row's name.");
    }
    if (table.lines().isEmpty() && !filter.getText().isBlank()) {
      text.append("\nNo name matches the filter.");
    }
    return text.toString();
  }
}
