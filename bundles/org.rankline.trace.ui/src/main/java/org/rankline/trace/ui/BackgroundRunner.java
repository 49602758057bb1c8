package org.rankline.trace.ui;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Platform;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.IJobChangeListener;
import org.eclipse.core.runtime.jobs.ISchedulingRule;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.swt.SWT;
import org.eclipse.swt.SWTException;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Listener;
import org.eclipse.swt.widgets.Widget;
import org.rankline.core.Failures;
import org.rankline.core.Progress;
import org.rankline.trace.service.Request;
import org.rankline.trace.service.StaleTraceException;
import org.rankline.trace.service.TraceService;
import org.rankline.trace.service.TraceSnapshot;
import org.rankline.ui.MonitorProgress;

/**
 * Does one kind of work off the UI thread, and hands its results back there while its owner lives.
 * Newer work takes the place of older. Call it on the UI thread. All jobs are of the family {@code
 * BackgroundRunner.class}.
 */
public final class BackgroundRunner {
  private static final long PATIENCE_NANOS = 80_000_000;

  private final String name;
  private final Widget owner;
  private final Display display;
  private final Observer observer;

  /** Keeps quick work in order; null for long work, which never waits for the one before. */
  private final ISchedulingRule inTurn;

  private final Set<Work<?>> unfinished = new HashSet<>();
  private final Listener onDispose = event -> cancel();
  private volatile Work<?> newest;

  /** Work for another thread. */
  public interface Task<T> {
    T run(Progress progress) throws IOException;
  }

  /** A task that hands over early results before its last. */
  public interface StagedTask<T> {
    T run(Progress progress, Consumer<T> early) throws IOException;
  }

  /** Requests to a trace's service. */
  public interface Question<T> {
    T ask(TraceSnapshot trace, Progress progress) throws IOException;
  }

  /** Hears on the UI thread how the work is going, until {@link #cancel} is called. */
  public interface Observer {
    void failed(String why);

    default void advanced(String phase, double fraction) {}

    /** The user has cancelled it in the Progress view. */
    default void cancelled() {}
  }

  /** A rule under which jobs run one at a time, in order. */
  static final class InTurn implements ISchedulingRule {
    @Override
    public boolean contains(ISchedulingRule rule) {
      return rule == this;
    }

    @Override
    public boolean isConflicting(ISchedulingRule rule) {
      return rule == this;
    }
  }

  private BackgroundRunner(String name, Widget owner, Observer observer, ISchedulingRule inTurn) {
    this.name = name;
    this.owner = owner;
    this.observer = observer;
    this.inTurn = inTurn;
    display = owner.getDisplay();
  }

  /**
   * For work that the user does not wait for. Only the newest waiting task is run, and a slow one
   * gives way to it; a quick one is still answered, so that a drag keeps moving. Failures are
   * logged.
   */
  public static BackgroundRunner quick(String name, Widget owner) {
    return quick(name, owner, new InTurn());
  }

  /** The same, in turn with other jobs of this rule. */
  static BackgroundRunner quick(String name, Widget owner, InTurn rule) {
    return new BackgroundRunner(
        name, owner, why -> Platform.getLog(BackgroundRunner.class).error(name + ": " + why), rule);
  }

  /** For work that the Progress view shows and can cancel. A new task cancels the one before. */
  public static BackgroundRunner visible(String name, Widget owner, Observer observer) {
    return new BackgroundRunner(name, owner, observer, null);
  }

  /**
   * Runs work that must be done even when no widget is left, such as saving or closing.
   *
   * @param rule null, or one that is also a family of the job
   */
  static void detached(String name, InTurn rule, Runnable work) {
    Job job =
        new Job(name) {
          @Override
          protected IStatus run(IProgressMonitor monitor) {
            work.run();
            return Status.OK_STATUS;
          }

          @Override
          public boolean belongsTo(Object family) {
            return family == BackgroundRunner.class || family == rule;
          }
        };
    job.setSystem(true);
    job.setPriority(Job.INTERACTIVE);
    job.setRule(rule);
    job.schedule();
  }

  /** Closes a trace's service off the UI thread, since that may delete files. */
  public static void close(TraceService service) {
    detached("Closing a trace", null, service::close);
  }

  /** Asks the session's trace, and hands the answer over if that trace is still shown. */
  public <A> void ask(TraceSession session, Request<A> request, Consumer<A> taker) {
    ask(session, (trace, progress) -> trace.ask(request, progress), taker);
  }

  /** The same for an answer that takes several requests. */
  public <T> void ask(TraceSession session, Question<T> question, Consumer<T> taker) {
    if (!session.isOpen()) {
      return;
    }
    TraceSnapshot trace = session.trace();
    Task<Runnable> task =
        progress -> {
          try {
            T answer = question.ask(trace, progress);
            return () -> taker.accept(answer);
          } catch (StaleTraceException e) {
            return session::reload;
          }
        };
    run(
        task,
        news -> {
          if (session.trace() == trace) {
            news.run();
          }
        });
  }

  /** Runs a task, and hands its result over. */
  public <T> void run(Task<T> task, Consumer<T> taker) {
    runInStages((progress, early) -> task.run(progress), taker, result -> {});
  }

  /**
   * Runs a task, and hands each result to the taker or, if it comes too late, to {@code dropped}.
   */
  public <T> void runInStages(StagedTask<T> task, Consumer<T> taker, Consumer<T> dropped) {
    if (inTurn == null) {
      cancel();
    }
    if (unfinished.isEmpty()) {
      owner.addListener(SWT.Dispose, onDispose);
    }
    Work<T> work = new Work<>(task, taker, dropped);
    unfinished.add(work);
    newest = work;
    work.schedule();
  }

  /** Stops all that was started so far. Neither takers nor the observer hear any more of it. */
  public void cancel() {
    for (Work<?> work : List.copyOf(unfinished)) {
      work.abandoned = true;
      work.cancel();
    }
  }

  /** One task, as a job. */
  private final class Work<T> extends Job {
    private final StagedTask<T> task;
    private final Consumer<T> taker;
    private final Consumer<T> dropped;
    private volatile boolean abandoned;

    Work(StagedTask<T> task, Consumer<T> taker, Consumer<T> dropped) {
      super(name);
      this.task = task;
      this.taker = taker;
      this.dropped = dropped;
      setSystem(inTurn != null);
      setPriority(inTurn != null ? INTERACTIVE : LONG);
      setRule(inTurn);
      // A job that is cancelled before it runs, or that breaks, cannot say so itself.
      addJobChangeListener(IJobChangeListener.onDone(event -> ended(event.getResult())));
    }

    @Override
    protected IStatus run(IProgressMonitor monitor) {
      if (newest != this) {
        return Status.OK_STATUS;
      }
      try {
        hand(task.run(new WorkProgress(monitor), this::hand));
      } catch (CancellationException e) {
        return Status.CANCEL_STATUS;
      } catch (IOException | UncheckedIOException | OutOfMemoryError e) {
        tell(() -> observer.failed(Failures.describe(e)));
      }
      return Status.OK_STATUS;
    }

    @Override
    public boolean belongsTo(Object family) {
      return family == BackgroundRunner.class;
    }

    private void hand(T result) {
      if (!post(() -> (abandoned ? dropped : taker).accept(result))) {
        dropped.accept(result);
      }
    }

    private void ended(IStatus result) {
      if (result.matches(IStatus.CANCEL)) {
        tell(observer::cancelled);
      } else if (!result.isOK() && inTurn == null) {
        tell(() -> observer.failed(result.getMessage()));
      }
      post(
          () -> {
            unfinished.remove(this);
            if (unfinished.isEmpty() && !owner.isDisposed()) {
              owner.removeListener(SWT.Dispose, onDispose);
            }
          });
    }

    private void tell(Runnable news) {
      post(
          () -> {
            if (!abandoned) {
              news.run();
            }
          });
    }

    /** False if there is no UI thread any more. */
    private boolean post(Runnable news) {
      try {
        display.asyncExec(news);
        return true;
      } catch (SWTException disposed) {
        return false;
      }
    }

    private final class WorkProgress extends MonitorProgress {
      private final long start = System.nanoTime();

      /** Work that has phases, as an index that is built again, would only begin anew. */
      private volatile boolean lengthy;

      WorkProgress(IProgressMonitor monitor) {
        super(monitor, name);
      }

      @Override
      protected void advanced(String phase, double fraction) {
        lengthy = true;
        tell(() -> observer.advanced(phase, fraction));
      }

      @Override
      public boolean isCancelled() {
        return super.isCancelled()
            || newest != Work.this && !lengthy && System.nanoTime() - start > PATIENCE_NANOS;
      }
    }
  }
}
