package org.rankline.launch.job;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CancellationException;
import java.util.regex.Pattern;
import org.rankline.core.Progress;
import org.rankline.launch.connection.ConnectionLostException;
import org.rankline.launch.definition.command.LaunchCommands;
import org.rankline.launch.definition.step.JobState;
import org.rankline.launch.job.SchedulerClient.Answer;
import org.rankline.launch.job.SchedulerClient.Kind;

/** Watches one job to its end: its folder often, its scheduler seldom. */
final class Follower {
  private static final Pattern WAITING =
      Pattern.compile("^(srun|salloc): job \\S+ queued and waiting");
  private static final long CANCEL_MILLIS = 90_000;
  private static final long LATE_OUTPUT_MILLIS = 30_000;

  private final Job job;
  private final Site site;
  private final JobFolder folder;
  private final Optional<BatchWatch> batch;
  private final Job.Listener listener;
  private final Progress progress;
  private final boolean here;
  private final Verdict verdict = new Verdict();
  private final OutputTail tail = new OutputTail(this::hear);
  private final Backoff looks;
  private final Backoff questions = new Backoff(1000, 60_000);
  private final Backoff retries = new Backoff(500, 60_000);

  /** Ends a wait or a login when there is something else to do. */
  private final Progress interruption =
      new Progress() {
        @Override
        public boolean isCancelled() {
          return job.isDetached() || progress.isCancelled() && cancelledAt.isEmpty();
        }
      };

  private JobState state = JobState.UNKNOWN;
  private String reason = "";
  private boolean dated;
  private boolean sawRanks;
  private boolean ranksEnded;
  private boolean up = true;
  private OptionalLong endedAt = OptionalLong.empty();
  private OptionalLong cancelledAt = OptionalLong.empty();

  Follower(Job job, LaunchCommands control, Job.Listener listener, Progress progress) {
    this.job = job;
    this.listener = listener;
    this.progress = progress;
    site = job.site();
    folder = new JobFolder(job.folder());
    batch =
        site.target().definition().isBatch()
            ? Optional.of(new BatchWatch(job, control))
            : Optional.empty();
    here = site.connection().isLocal() && batch.isEmpty();
    // A look starts processes, which would take a core from ranks on this machine.
    looks = here ? new Backoff(1500, 1500) : new Backoff(250, 10_000);
  }

  Outcome follow() throws IOException {
    while (!job.isDetached()) {
      try {
        if (progress.isCancelled() && cancelledAt.isEmpty()) {
          cancel();
        }
        Optional<Outcome> outcome = poll();
        if (outcome.isPresent()) {
          show(outcome.get().state(), "");
          return outcome.get();
        }
        if (endedAt.isEmpty()
            && cancelledAt.isPresent()
            && Backoff.now() - cancelledAt.getAsLong() > CANCEL_MILLIS) {
          throw new IOException(
              ("job "
                      + job.id()
                      + " could not be cancelled, and may still be there\n"
                      + batch.map(BatchWatch::complaint).orElse(""))
                  .strip());
        }
        looks.await(() -> interruption.isCancelled() || tail.isBehind() || hasEndedHere());
      } catch (ConnectionLostException e) {
        lost(e);
      } catch (CancellationException e) {
        if (!interruption.isCancelled()) {
          throw e;
        }
      } catch (IOException e) {
        if (!job.isDetached()) {
          throw e;
        }
      }
    }
    return new Outcome(state, -1, "the job goes on");
  }

  private boolean hasEndedHere() {
    return here && Files.exists(Path.of(folder.path(), "status"));
  }

  private void lost(ConnectionLostException e) throws IOException {
    if (up) {
      up = false;
      retries.reset();
      listener.connection(false);
    } else if (progress.isCancelled()) {
      throw new ConnectionLostException(
          "job " + job.id() + " may still be running: " + e.getMessage());
    }
    retries.asked();
    retries.await(interruption::isCancelled);
  }

  private Optional<Outcome> poll() throws IOException {
    // Output is read after the end was seen, so that none can follow it.
    boolean hadEnded = endedAt.isPresent();
    job.outputFiles().forEach(tail::add);
    String out =
        site.require(
            site.connection()
                .run(JobStatusFiles.script(folder, !dated) + tail.script(), interruption),
            "cannot look at the job");
    if (!up) {
      up = true;
      listener.connection(true);
    }
    JobStatusFiles evidence = JobStatusFiles.parse(out);
    // A batch job does not end with its folder, and a shared file system may come back.
    if (evidence.missing() && (batch.isEmpty() || hadEnded)) {
      return Optional.of(
          batch.filter(BatchWatch::tookCancellation).isPresent()
              ? Verdict.cancelled()
              : new Outcome(JobState.FAILED, -1, "the job's folder is gone: " + folder.path()));
    }
    if (!dated && evidence.started().isPresent()) {
      dated = true;
      listener.started(evidence.started().get());
    }
    if (!sawRanks && !evidence.ranks().isEmpty()) {
      sawRanks = true;
      looks.reset();
      show(JobState.RUNNING, "");
    }
    boolean grew = tail.accept(out);
    if (grew) {
      looks.ease();
    }
    if (batch.isEmpty()) {
      looks.asked();
      if (!evidence.commandEnded() || tail.isBehind()) {
        return Optional.empty();
      }
      tail.flush();
      return Optional.of(verdict.interactive(evidence));
    }
    if (hadEnded) {
      looks.asked();
      // PBS and LSF copy the output back after the job, and shared file systems lag.
      boolean late =
          !tail.found()
              && sawRanks
              && !job.outputFiles().isEmpty()
              && !evidence.cancelled()
              && Backoff.now() - endedAt.getAsLong() < LATE_OUTPUT_MILLIS;
      if (grew || late) {
        return Optional.empty();
      }
      tail.flush();
      Answer last = batch.get().lastAnswer();
      return Optional.of(verdict.batch(evidence, last.state(), last.reason(), tail.found()));
    }
    if (evidence.ranksEnded() && !ranksEnded) {
      ranksEnded = true;
      hurry();
    }
    if (questions.isDue() && hasLeftScheduler(batch.get(), evidence)) {
      endedAt = OptionalLong.of(Backoff.now());
      looks.reset();
    }
    looks.asked();
    return Optional.empty();
  }

  private boolean hasLeftScheduler(BatchWatch watch, JobStatusFiles evidence) throws IOException {
    boolean ended = watch.hasEnded(evidence, verdict.knowsCause(), interruption);
    if (watch.hasJustVanished()) {
      hurry();
    }
    questions.asked();
    Answer answer = watch.lastAnswer();
    if (ended && answer.kind() == Kind.ANOTHER) {
      listener.notice("the id " + job.id() + " now belongs to another job, which is left alone");
    } else if (answer.kind() == Kind.UNKNOWN && !answer.reason().isEmpty()) {
      show(state, "no answer from the scheduler: " + answer.reason());
    } else if (!ended && answer.state() != JobState.UNKNOWN) {
      show(
          answer.state(),
          evidence.missing() ? "its folder is missing: " + folder.path() : answer.reason());
    }
    return ended;
  }

  private void cancel() throws IOException {
    if (batch.isPresent()) {
      batch.get().cancel();
    } else {
      String script = "[ -d " + folder.path() + " ] || exit 0\n" + folder.command("stop");
      site.require(site.connection().run(script, Progress.NONE), "cannot cancel job " + job.id());
    }
    cancelledAt = OptionalLong.of(Backoff.now());
    hurry();
  }

  private void hurry() {
    looks.reset();
    questions.reset();
  }

  private void hear(String line) {
    verdict.hear(line);
    if (state == JobState.UNKNOWN && WAITING.matcher(line).find()) {
      show(JobState.QUEUED, "waiting for resources");
    }
    listener.output(line);
  }

  private void show(JobState newState, String newReason) {
    if (newState != state || !newReason.equals(reason)) {
      state = newState;
      reason = newReason;
      listener.state(state, reason);
    }
  }
}
