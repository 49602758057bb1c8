package org.rankline.trace.ui;

import org.eclipse.core.runtime.ListenerList;
import org.eclipse.core.runtime.SafeRunner;
import org.eclipse.swt.widgets.Widget;
import org.rankline.trace.render.Insight;
import org.rankline.trace.service.AnalysedTrace;
import org.rankline.trace.service.AnalysisRequest;
import org.rankline.trace.service.Clock;

/**
 * Analyses a session's trace when that is wanted, keeps the result while the trace is shown, and
 * puts it into the session's look. Used on the UI thread only. Where the clocks disagree and the
 * user has chosen none, the service repairs them, and the session follows.
 */
public final class Analyst {
  /** How far it has come with the trace that is shown. */
  public enum State {
    IDLE,
    RUNNING,
    DONE,
    CANCELLED,
    FAILED
  }

  private final TraceSession session;
  private final BackgroundRunner runner;
  private final Spotlight spotlight;
  private final ListenerList<Runnable> listeners = new ListenerList<>();
  private State state = State.IDLE;
  private AnalysedTrace analysis;
  private String message = "";
  private double fraction;
  private int root = AnalysisRequest.NO_ROOT;
  private boolean waits;
  private boolean path;

  /** One that ends with its owner. Make it before anything that draws the session. */
  public Analyst(TraceSession session, Widget owner) {
    this.session = session;
    runner =
        BackgroundRunner.visible(
            "Analysing " + TraceFiles.name(session.location()), owner, new Follower());
    session.listen(
        owner,
        change -> {
          if (change == TraceSession.Change.TRACE) {
            reset();
          }
        });
    spotlight = new Spotlight(session, owner);
    session.setAnalyst(this);
  }

  public Spotlight spotlight() {
    return spotlight;
  }

  /** Tells the listener of every change until the result is run. */
  public Runnable listen(Runnable listener) {
    listeners.add(listener);
    return () -> listeners.remove(listener);
  }

  public TraceSession session() {
    return session;
  }

  public State state() {
    return state;
  }

  /** Null unless it is done. */
  public AnalysedTrace analysis() {
    return analysis;
  }

  /** What is being done, or why it failed. */
  public String message() {
    return message;
  }

  /** How much is done, from 0 to 1. */
  public double fraction() {
    return fraction;
  }

  /** Starts, unless it has for this trace or that is not whole yet. */
  public void want() {
    if (state == State.IDLE && session.isOpen() && !session.isPreview()) {
      int assumed = root;
      Clock clock =
          session.repair() == null && session.clocks().choice() == Clock.AUTO
              ? Clock.AUTO
              : session.trace().clock();
      runner.ask(
          session,
          (trace, progress) -> AnalysedTrace.of(trace.service(), clock, assumed, progress),
          this::finish);
      fraction = 0;
      enter(State.RUNNING, "");
    }
  }

  private void finish(AnalysedTrace found) {
    if (found.trace().clock() != session.trace().clock()) {
      session.clocks().follow(found.trace());
      // Whoever heard of the new trace may have asked for its analysis, which this is.
      runner.cancel();
    }
    analysis = found;
    enter(State.DONE, "");
  }

  /** Starts, even if the last try was cancelled or failed. */
  public void retry() {
    if (state == State.CANCELLED || state == State.FAILED) {
      state = State.IDLE;
    }
    want();
  }

  public void cancel() {
    if (state == State.RUNNING) {
      runner.cancel();
      enter(State.CANCELLED, "");
    }
  }

  /** The rank taken as the root where the file has none, or {@link AnalysisRequest#NO_ROOT}. */
  public int root() {
    return root;
  }

  /** Analyses again with another {@link #root}. */
  public void assumeRoot(int rank) {
    if (rank != root) {
      root = rank;
      reset();
      want();
    }
  }

  public boolean showsWaits() {
    return waits;
  }

  public boolean showsPath() {
    return path;
  }

  /** Chooses what the timeline draws, and analyses if that needs it. */
  public void show(boolean hatchedWaits, boolean criticalPath) {
    waits = hatchedWaits;
    path = criticalPath;
    if (waits || path) {
      retry();
    }
    enter(state, message);
  }

  private void reset() {
    runner.cancel();
    analysis = null;
    enter(State.IDLE, "");
    if (waits || path) {
      want();
    }
  }

  private void enter(State next, String text) {
    state = next;
    message = text;
    Insight insight = analysis == null ? Insight.NONE : Insight.of(root, waits, path);
    if (session.isOpen() && !session.look().insight().equals(insight)) {
      session.setLook(session.look().showing(insight));
    }
    listeners.forEach(listener -> SafeRunner.run(listener::run));
  }

  private final class Follower implements BackgroundRunner.Observer {
    @Override
    public void advanced(String phase, double part) {
      fraction = part;
      enter(State.RUNNING, phase);
    }

    @Override
    public void failed(String why) {
      enter(State.FAILED, why);
    }

    @Override
    public void cancelled() {
      enter(State.CANCELLED, "");
    }
  }
}
