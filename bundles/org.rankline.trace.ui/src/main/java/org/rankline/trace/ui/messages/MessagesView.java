package org.rankline.trace.ui.messages;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.action.IToolBarManager;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.part.ViewPart;
import org.rankline.trace.analysis.messages.Block;
import org.rankline.trace.analysis.messages.CollectiveTraffic;
import org.rankline.trace.analysis.messages.MessageScope;
import org.rankline.trace.analysis.messages.TrafficSummary;
import org.rankline.trace.analysis.messages.Volume;
import org.rankline.trace.model.NamedCommunicator;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Times;
import org.rankline.trace.render.filter.ArrowFilter;
import org.rankline.trace.service.MessageRequest.BinMessages;
import org.rankline.trace.service.MessageRequest.CountCollectives;
import org.rankline.trace.service.MessageRequest.CountMessages;
import org.rankline.trace.ui.BackgroundRunner;
import org.rankline.trace.ui.PartCommands;
import org.rankline.trace.ui.SessionTracker;
import org.rankline.trace.ui.TraceSession;
import org.rankline.trace.ui.messages.MessagesPanel.Offer;

/** The data that messages and collectives moved, in the selected range or the whole trace. */
public final class MessagesView extends ViewPart {
  private MessagesPanel panel;
  private BenchmarkChoice benchmark;
  private Selector selector;
  private BackgroundRunner counting;
  private BackgroundRunner binning;
  private IAction retry;
  private IAction showAll;
  private IAction zoomIn;
  private IAction zoomOut;
  private IAction zoomToFit;
  private IAction choose;
  private IAction forget;
  private IAction export;
  private TraceSession session;
  private MessageScope asked;
  private BinMessages askedBins;
  private TrafficSummary traffic;
  private CollectiveTraffic collectives;
  private ArrowFilter arrows = ArrowFilter.NONE;
  private String failure = "";

  private record Counts(TrafficSummary traffic, CollectiveTraffic collectives) {}

  @Override
  public void createPartControl(Composite parent) {
    ChartCanvas.Host host =
        new ChartCanvas.Host(() -> arrows, this::select, chart -> panel.readOut(chart));
    panel = new MessagesPanel(parent, host, this::update);
    benchmark = new BenchmarkChoice(parent, this::present);
    BackgroundRunner.Observer observer =
        new BackgroundRunner.Observer() {
          @Override
          public void failed(String why) {
            giveUp(why + ".");
          }

          @Override
          public void cancelled() {
            giveUp("Counting was cancelled.");
          }
        };
    counting = BackgroundRunner.visible("Counting messages", parent, observer);
    binning = BackgroundRunner.visible("Reading the communication matrix", parent, observer);
    selector = new Selector(parent);
    addCommands();
    SessionTracker.follow(getSite().getPage(), parent, this::changed);
  }

  private void addCommands() {
    PartCommands commands = new PartCommands(getSite());
    zoomIn = commands.add("zoomIn", "zoomIn", panel.matrix::zoomIn);
    zoomOut = commands.add("zoomOut", "zoomOut", panel.matrix::zoomOut);
    zoomToFit = commands.add("zoomToFit", "zoomToFit", panel.matrix::zoomToFit);
    zoomToFit.setText("Show All Ranks");
    showAll = commands.add("showAllArrows", () -> select(ArrowFilter.NONE));
    choose = commands.add("chooseBenchmark", benchmark::choose);
    forget = commands.add("forgetBenchmark", benchmark::forget);
    export =
        commands.add(
            "exportMessages",
            () -> MessagesExport.ask(getSite(), session, traffic, collectives, benchmark.rates()));
    retry =
        new Action() {
          @Override
          public void run() {
            restart();
            update();
          }
        };
    IToolBarManager tools = getViewSite().getActionBars().getToolBarManager();
    List.of(zoomIn, zoomOut, zoomToFit).forEach(tools::add);
    IMenuManager menu = getViewSite().getActionBars().getMenuManager();
    List.of(showAll, choose, forget, export).forEach(menu::add);
  }

  private void changed(TraceSession active, TraceSession.Change change) {
    session = active != null && active.isOpen() ? active : null;
    ArrowFilter shown = session == null ? ArrowFilter.NONE : session.arrangement().arrows();
    if (change == TraceSession.Change.TRACE) {
      panel.communicator.clear();
      restart();
    }
    if (change != TraceSession.Change.VIEW || !shown.equals(arrows)) {
      arrows = shown;
      present();
      update();
    }
  }

  private void restart() {
    counting.cancel();
    binning.cancel();
    asked = null;
    askedBins = null;
    traffic = null;
    collectives = null;
    failure = "";
    panel.matrix.clear();
  }

  private void giveUp(String why) {
    MessageScope scope = asked;
    restart();
    asked = scope;
    failure = why;
    present();
  }

  /** Asks for what should be shown and has not been asked for. */
  private void update() {
    if (session == null || !panel.isVisible()) {
      return;
    }
    panel.communicator.load(session, NamedCommunicator.ALL);
    MessageScope scope = new MessageScope(wanted(), panel.communicator.chosen());
    if (!scope.equals(asked)) {
      asked = scope;
      failure = "";
      counting.ask(
          session,
          (trace, progress) ->
              new Counts(
                  trace.ask(new CountMessages(scope), progress),
                  trace.ask(new CountCollectives(scope), progress)),
          this::take);
    }
    if (traffic != null && traffic.rankCount() > 0) {
      Block zoomed = panel.matrix.zoomed();
      Block block = zoomed == null ? Block.whole(traffic.rankCount()) : zoomed;
      BinMessages bins =
          new BinMessages(traffic.scope(), block, block.ranksPerBin(panel.matrix.room()));
      if (!bins.equals(askedBins)) {
        askedBins = bins;
        binning.ask(session, bins, panel.matrix::show);
      }
    }
    present();
  }

  private TimeRange wanted() {
    return session.selectedRange() == null ? TimeRange.ALL : session.selectedRange();
  }

  private void take(Counts counted) {
    if (traffic != null && !Arrays.equals(traffic.ranks(), counted.traffic().ranks())) {
      binning.cancel();
      panel.matrix.clear();
    }
    traffic = counted.traffic();
    collectives = counted.collectives();
    present();
    update();
  }

  private void select(ArrowFilter filter) {
    if (session != null) {
      boolean cut = filter.isOn() && traffic != null;
      selector.select(session, cut ? filter.on(traffic.scope().communicator()) : filter, wanted());
    }
  }

  /** Brings the controls in line with the fields. */
  private void present() {
    boolean any = traffic != null && traffic.total().count() > 0;
    boolean collective = collectives != null && collectives.total().count() > 0;
    boolean rated = any && traffic.hasSizes() && traffic.hasDurations();
    panel.showParts(traffic, collective);
    panel.collectives.show(collectives);
    panel.matrix.setMetric(panel.metric());
    panel.sizes.show(any ? traffic.sizes() : List.of(), panel.metric(), benchmark.rates(), rated);
    panel.setHeading(heading());
    List<String> notes = new ArrayList<>(traffic != null ? traffic.notes() : List.of());
    notes.addAll(collective ? collectives.notes() : List.of());
    if (any && traffic.hasDurations() && session.overview().backwardArrows() > 0) {
      notes.add("Times are those of the recorded clocks, which disagree.");
    }
    if (!benchmark.problem().isEmpty()) {
      notes.add(benchmark.problem());
    } else if (benchmark.rates() != null && rated) {
      notes.add("The network's rate is from the " + benchmark.rates().source() + ".");
    }
    panel.setNotes(notes);
    retry.setEnabled(!failure.isEmpty());
    showAll.setEnabled(arrows.isOn());
    zoomIn.setEnabled(any);
    zoomOut.setEnabled(panel.matrix.zoomed() != null);
    zoomToFit.setEnabled(panel.matrix.zoomed() != null);
    choose.setEnabled(rated);
    forget.setEnabled(benchmark.rates() != null || !benchmark.problem().isEmpty());
    export.setEnabled(any || collective);
    panel.setOffers(
        List.of(
            new Offer("Count again", retry),
            new Offer("Show all arrows", showAll),
            new Offer("Show all ranks", zoomToFit),
            forget.isEnabled()
                ? new Offer("Remove benchmark", forget)
                : new Offer("Compare with benchmark...", choose),
            new Offer("Export...", export)));
  }

  private String heading() {
    if (session == null) {
      return "Open a trace to see here which ranks send messages to which (File > Open Trace).";
    }
    if (!failure.isEmpty()) {
      return failure;
    }
    if (traffic == null || !traffic.scope().equals(asked)) {
      return "Counting messages…";
    }
    TimeRange range = traffic.scope().range();
    String where =
        range.equals(TimeRange.ALL)
            ? "Whole trace: "
            : "Sent from "
                + Times.instant(range.from())
                + " to "
                + Times.instant(range.to())
                + ": ";
    String messages =
        traffic.total().count() == 0
            ? "no point-to-point messages"
            : Amounts.amount(traffic.total(), traffic.hasSizes())
                + ", in "
                + Amounts.counted(traffic.pairs(), "pair")
                + " of ranks";
    Volume calls = collectives.total();
    return where
        + messages
        + "; "
        + (calls.count() == 0 ? "no collectives" : Amounts.collectives(calls));
  }

  @Override
  public void setFocus() {
    if (!panel.matrix.canvas.setFocus()) {
      panel.collectives.box.setFocus();
    }
  }
}
