package org.rankline.trace.ui;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CancellationException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.ListenerList;
import org.eclipse.core.runtime.SafeRunner;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Widget;
import org.rankline.core.Failures;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.Analysis;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DamagedIndexException;
import org.rankline.trace.render.Insight;
import org.rankline.ui.MonitorProgress;

/**
 * Analyses a session's trace when that is wanted, keeps the result while the trace is shown, and
 * puts it into the session's look. Used on the UI thread only. Its jobs are of the family {@code
 * Analyst.class}.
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
  private final UiThread ui;
  private final Spotlight spotlight;
  private final ListenerList<Runnable> listeners = new ListenerList<>();
  private State state = State.IDLE;
  private Work work;
  private Analysis analysis;
  private String message = "";
  private double fraction;
  private int root = Analysis.NO_ROOT;
  private boolean waits;
  private boolean path;

  /** One that ends with its owner. Make it before anything that draws the session. */
  public Analyst(TraceSession session, Widget owner) {
    this.session = session;
    ui = new UiThread(owner);
    session.listen(
        owner,
        change -> {
          if (change == TraceSession.Change.TRACE) {
            reset();
          }
        });
    spotlight = new Spotlight(session, owner);
    session.setAnalyst(this);
    owner.addListener(SWT.Dispose, event -> abandon());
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
  public Analysis analysis() {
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
      work = new Work();
      work.schedule();
      fraction = 0;
      enter(State.RUNNING, "");
    }
  }

  /** Starts, even if the last try was cancelled or failed. */
  public void insist() {
    if (state == State.CANCELLED || state == State.FAILED) {
      state = State.IDLE;
    }
    want();
  }

  public void cancel() {
    if (state == State.RUNNING) {
      abandon();
      enter(State.CANCELLED, "");
    }
  }

  /** The rank taken as the root where the file has none, or {@link Analysis#NO_ROOT}. */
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
      insist();
    }
    enter(state, message);
  }

  private void reset() {
    abandon();
    analysis = null;
    enter(State.IDLE, "");
    if (waits || path) {
      want();
    }
  }

  private void abandon() {
    if (work != null) {
      work.cancel();
      work = null;
    }
  }

  private void enter(State next, String text) {
    state = next;
    message = text;
    Insight insight = analysis == null ? Insight.NONE : new Insight(analysis, waits, path);
    if (session.isOpen() && !session.look().insight().equals(insight)) {
      session.setLook(session.look().showing(insight));
    }
    listeners.forEach(listener -> SafeRunner.run(listener::run));
  }

  /** One try at one trace. */
  private final class Work extends Job {
    private final Trace trace = session.trace();
    private final int assumedRoot = root;

    Work() {
      super("Analysing " + TraceFiles.name(session.location()));
      JobEnds.watch(
          this,
          () -> tell(() -> enter(State.CANCELLED, "")),
          why -> tell(() -> enter(State.FAILED, why)));
    }

    @Override
    protected IStatus run(IProgressMonitor monitor) {
      Progress progress =
          new MonitorProgress(monitor, getName()) {
            @Override
            protected void advanced(String phase, double part) {
              tell(
                  () -> {
                    fraction = part;
                    enter(State.RUNNING, phase);
                  });
            }
          };
      try (Query query = trace.query()) {
        Analysis found = Analysis.of(query, assumedRoot, progress);
        tell(
            () -> {
              analysis = found;
              enter(State.DONE, "");
            });
      } catch (CancellationException e) {
        return Status.CANCEL_STATUS;
      } catch (DamagedIndexException e) {
        tell(() -> session.indexDamaged(trace));
      } catch (IOException | UncheckedIOException | OutOfMemoryError e) {
        tell(() -> enter(State.FAILED, Failures.describe(e)));
      }
      return Status.OK_STATUS;
    }

    @Override
    public boolean belongsTo(Object family) {
      return family == Analyst.class;
    }

    private void tell(Runnable news) {
      ui.tell(
          () -> {
            if (work == this) {
              news.run();
            }
          });
    }
  }
}
