package org.rankline.trace.ui;

import java.net.URI;
import java.util.BitSet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.eclipse.core.runtime.ListenerList;
import org.eclipse.core.runtime.SafeRunner;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Listener;
import org.eclipse.swt.widgets.Widget;
import org.rankline.trace.Shape;
import org.rankline.trace.analysis.clock.Repair;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Theme;
import org.rankline.trace.render.Viewport;
import org.rankline.trace.render.filter.CodeFilter;
import org.rankline.trace.service.Clock;
import org.rankline.trace.service.TraceSnapshot;
import org.rankline.trace.service.view.Details;
import org.rankline.trace.service.view.LookSettings;
import org.rankline.trace.service.view.RowArrangement;
import org.rankline.trace.service.view.ViewSettings;

/**
 * What an editor shows, shared with the views that follow it; they get it as the editor's adapter.
 * Used on the UI thread only. The values that it hands out are immutable, and good on any thread.
 */
public final class TraceSession {
  /** What a listener is told of. A new trace changes everything else too. */
  public enum Change {
    TRACE,
    LOOK,
    VIEW,
    SELECTION
  }

  /** Who changes the clock of the session's trace. */
  public interface Clocks {
    /** What the user has chosen; {@link Clock#AUTO} if nothing. */
    Clock choice();

    /** Begins to show the repaired clocks, or the recorded ones. */
    void want(boolean repaired);

    /** Shows at once the repaired clocks that an analysis has used. */
    void follow(TraceSnapshot repaired);
  }

  private final ListenerList<Consumer<Change>> listeners = new ListenerList<>();
  private final Supplier<URI> location;
  private final Runnable reload;
  private Clocks clocks;
  private Analyst analyst;
  private Consumer<CodeFilter> codeFinder = code -> {};
  private TraceSnapshot trace;
  private boolean preview;
  private Theme theme = Theme.LIGHT;
  private Look look;
  private Viewport view;
  private RowArrangement arrangement = RowArrangement.DEFAULT;
  private int width = 1;
  private int height = 1;
  private Details selected;
  private TimeRange selectedRange;
  private BitSet selectedTimelines = new BitSet();

  /** A session without a trace yet; {@code reload} is run if the file must be opened anew. */
  public TraceSession(Supplier<URI> location, Runnable reload) {
    this.location = location;
    this.reload = reload;
  }

  /** Tells the listener of every change until the widget is disposed or the result is run. */
  public Runnable listen(Widget owner, Consumer<Change> listener) {
    listeners.add(listener);
    Listener remove = event -> listeners.remove(listener);
    owner.addListener(SWT.Dispose, remove);
    return () -> {
      listeners.remove(listener);
      if (!owner.isDisposed()) {
        owner.removeListener(SWT.Dispose, remove);
      }
    };
  }

  private void fire(Change change) {
    // A listener that fails is logged, and must not leave the others or the opening half done.
    listeners.forEach(listener -> SafeRunner.run(() -> listener.accept(change)));
  }

  /** Where the trace's file is. */
  public URI location() {
    return location.get();
  }

  /** Who analyses this session's traces; null until the editor has its controls. */
  public Analyst analyst() {
    return analyst;
  }

  void setAnalyst(Analyst other) {
    analyst = other;
  }

  /** Whether there is a trace. Without one, the trace, look and view are null. */
  public boolean isOpen() {
    return trace != null;
  }

  public TraceSnapshot trace() {
    return trace;
  }

  public Overview overview() {
    return trace.overview();
  }

  /** Whether the trace is a recording with nothing to draw, since it kept only totals. */
  public boolean hasOnlyTotals() {
    Overview overview = overview();
    return overview.untimedCalls() > 0
        && Stream.of(Shape.values()).allMatch(shape -> overview.count(shape) == 0)
        && overview.oddities().values().stream().allMatch(count -> count == 0);
  }

  /** Shows this trace, or none for null. */
  public void replace(TraceSnapshot other) {
    replace(other, false);
  }

  /** The same for the beginning of a trace that is still being indexed. */
  public void preview(TraceSnapshot beginning) {
    replace(beginning, true);
  }

  /** Whether the trace is only a beginning, which the whole will replace. */
  boolean isPreview() {
    return preview;
  }

  private void replace(TraceSnapshot other, boolean partial) {
    preview = partial;
    boolean zoomed = trace != null && !view.range().equals(bounds());
    TimeRange range = zoomed ? view.range() : null;
    trace = other;
    look = other == null ? null : new Look(overview(), theme);
    view = other == null ? null : Viewport.of(overview(), width, height);
    if (other != null && !arrangement.equals(RowArrangement.DEFAULT)) {
      view = view.withRows(arrangement.rows(overview()));
    }
    if (other != null && zoomed) {
      view = view.show(range.from(), range.length(), bounds());
    }
    selected = null;
    selectedRange = null;
    selectedTimelines = new BitSet();
    fire(Change.TRACE);
  }

  /** What the repair of the clocks did; null while the recorded clocks are shown. */
  public Repair repair() {
    return trace == null ? null : trace.repair().orElse(null);
  }

  /**
   * Asks for the repaired clocks, or the recorded ones. Listeners hear of a new trace when it is
   * there, which is never if the user cancels the repair.
   */
  public void showRepaired(boolean repaired) {
    clocks.want(repaired);
  }

  /** Names who does the work of {@link #showRepaired}. */
  public void setClocks(Clocks other) {
    clocks = other;
  }

  Clocks clocks() {
    return clocks;
  }

  void reload() {
    reload.run();
  }

  public Look look() {
    return look;
  }

  /** The look as requests carry it. */
  public LookSettings lookSettings() {
    return LookSettings.of(look);
  }

  public void setLook(Look other) {
    look = other;
    fire(Change.LOOK);
  }

  public void setTheme(Theme other) {
    if (!theme.equals(other)) {
      theme = other;
      if (isOpen()) {
        setLook(look.withTheme(other));
      }
    }
  }

  public Viewport view() {
    return view;
  }

  /** The view as requests carry it. */
  public ViewSettings viewSettings() {
    return ViewSettings.of(view, arrangement);
  }

  /** How the user has arranged the rows. It outlasts a reload. */
  public RowArrangement arrangement() {
    return arrangement;
  }

  /** Arranges the rows, now or when a trace comes. Listeners hear of a change of the view. */
  public void setArrangement(RowArrangement other) {
    if (!other.equals(arrangement)) {
      arrangement = other;
      changeView(old -> old.withRows(other.rows(overview())));
    }
  }

  /** The times that the view may show. */
  public TimeRange bounds() {
    return Viewport.whole(overview());
  }

  /** Changes the view, if there is a trace. */
  public void changeView(UnaryOperator<Viewport> change) {
    Viewport other = isOpen() ? change.apply(view) : null;
    if (other != null && !other.equals(view)) {
      view = other;
      fire(Change.VIEW);
    }
  }

  /** Gives the view a new size. Rows that filled the old height fill the new one. */
  public void resize(int newWidth, int newHeight) {
    width = Math.max(1, newWidth);
    height = Math.max(1, newHeight);
    changeView(old -> old.resize(width, height));
  }

  /** The selected drawable, or null. */
  public Details selected() {
    return selected;
  }

  public void select(Details details) {
    selected = details;
    fire(Change.SELECTION);
  }

  /** Selects a drawable and moves the view to it, bringing its row back if that was left out. */
  public void reveal(Details details) {
    int timeline = details.drawable().timeline();
    if (isOpen() && view.rows().rowOf(timeline) < 0) {
      setArrangement(arrangement.showing(timeline, overview()));
    }
    changeView(old -> old.reveal(details.drawable(), bounds()));
    select(details);
  }

  /**
   * Marks the calls made from this code and the samples in it, and goes to the next of them. The
   * search bar opens, and steps through the others.
   */
  public void findCode(CodeFilter code) {
    codeFinder.accept(code);
  }

  /** Names who does the work of {@link #findCode}. */
  public void setCodeFinder(Consumer<CodeFilter> finder) {
    codeFinder = finder;
  }

  /** Scrolls to a timeline's row, bringing it back if it was left out. */
  public void revealTimeline(int timeline) {
    setArrangement(arrangement.showing(timeline, overview()));
    changeView(old -> old.revealRow(old.rows().rowOf(timeline)));
  }

  /** Reveals a timeline's row, and selects only that. */
  public void selectTimeline(int timeline) {
    revealTimeline(timeline);
    BitSet one = new BitSet();
    one.set(timeline);
    selectTimelines(one);
  }

  /** The selected stretch of time, or null. */
  public TimeRange selectedRange() {
    return selectedRange;
  }

  public void selectRange(TimeRange range) {
    selectedRange = range;
    fire(Change.SELECTION);
  }

  /** A copy of the set of timelines whose rows are selected. */
  public BitSet selectedTimelines() {
    return (BitSet) selectedTimelines.clone();
  }

  public void selectTimelines(BitSet timelines) {
    selectedTimelines = (BitSet) timelines.clone();
    fire(Change.SELECTION);
  }

  /** Selects no drawable, no range and no row. */
  public void clearSelection() {
    selected = null;
    selectedRange = null;
    selectTimelines(new BitSet());
  }
}
