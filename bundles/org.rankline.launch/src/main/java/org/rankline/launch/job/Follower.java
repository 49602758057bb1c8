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
import org.rankline.launch.connection.Output;
import org.rankline.launch.definition.Control;
import org.rankline.launch.definition.JobState;
import org.rankline.launch.definition.Reading;
import org.rankline.launch.definition.Step;

/** Watches one job to its end: its folder often, its scheduler seldom. */
final class Follower {
  /** The scheduler did not answer, which says nothing about the job. */
  private static final Pattern UNREACHABLE =
      Pattern.compile(
          "(?i)unable to (contact|send)|timed out|cannot connect|connection refused|commlib error|not responding|LSF is down|communication failure|zero bytes were|set-up line");

  private static final Pattern FORGOTTEN =
      Pattern.compile(
          "(?i)invalid job id|unknown job|not found|not exist|has finished|no jobs running|no unfinished job|no such file");
  private static final Pattern WAITING =
      Pattern.compile("^(srun|salloc): job \\S+ queued and waiting");
  private static final long CANCEL_MILLIS = 90_000;
  private static final long LATE_OUTPUT_MILLIS = 30_000;
  private static final int NOT_FOUND = 127;

  private final Job job;
  private final Site site;
  private final JobFolder folder;
  private final Control control;
  private final Job.Listener listener;
  private final Progress progress;
  private final boolean batch;
  private final boolean here;
  private final Verdict verdict = new Verdict();
  private final Tail tail = new Tail(this::hear);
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
  private JobState lastAnswer = JobState.UNKNOWN;
  private String lastReason = "";
  private int timesUnknown;
  private boolean sawRanks;
  private boolean ranksEnded;
  private boolean up = true;
  private OptionalLong endedAt = OptionalLong.empty();
  private OptionalLong cancelledAt = OptionalLong.empty();
  private String cancelAnswer = "";

  Follower(Job job, Control control, Job.Listener listener, Progress progress) {
    this.job = job;
    this.control = control;
    this.listener = listener;
    this.progress = progress;
    site = job.site();
    folder = new JobFolder(job.folder());
    batch = site.target().definition().isBatch();
    here = site.connection().isLocal() && !batch;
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
              ("job " + job.id() + " is still there after it was cancelled\n" + cancelAnswer)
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
            site.connection().run(Evidence.script(folder) + tail.script(), interruption),
            "cannot look at the job");
    if (!up) {
      up = true;
      listener.connection(true);
    }
    Evidence evidence = Evidence.parse(out);
    if (evidence.missing()) {
      return Optional.of(
          new Outcome(JobState.FAILED, -1, "the job's folder is gone: " + folder.path()));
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
    if (!batch) {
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
              && cancelledAt.isEmpty()
              && Backoff.now() - endedAt.getAsLong() < LATE_OUTPUT_MILLIS;
      if (grew || late) {
        return Optional.empty();
      }
      tail.flush();
      return Optional.of(verdict.batch(evidence, lastAnswer, lastReason, tail.found()));
    }
    if (evidence.ranksEnded() && !ranksEnded) {
      ranksEnded = true;
      hurry();
    }
    if (questions.isDue() && hasLeftScheduler(evidence)) {
      endedAt = OptionalLong.of(Backoff.now());
      looks.reset();
    }
    looks.asked();
    return Optional.empty();
  }

  private boolean hasLeftScheduler(Evidence evidence) throws IOException {
    boolean allEnded =
        evidence.ranksEnded()
            && (evidence.ranks().size() >= site.target().placement().ranks()
                || !evidence.ranksSucceeded());
    Optional<Step> step = control.statusStep(job.id());
    if (step.isEmpty()) {
      return allEnded || evidence.cancelled();
    }
    Output said = site.run(step.get(), interruption);
    questions.asked();
    Reading reading = step.get().read(said.status(), said.out(), said.err());
    job.learn(job.id(), reading.outputFiles());
    JobState answer = reading.state();
    if (answer == JobState.QUEUED || answer == JobState.HELD || answer == JobState.RUNNING) {
      timesUnknown = 0;
      show(answer, reading.reason());
      return false;
    }
    if (said.status() == NOT_FOUND
        || said.status() != 0 && UNREACHABLE.matcher(said.text()).find()) {
      timesUnknown = 0;
      show(state, "no answer from the scheduler: " + said.text().lines().findFirst().orElse(""));
      return allEnded;
    }
    if (answer == JobState.UNKNOWN
        && said.status() != 0
        && !said.err().isBlank()
        && !FORGOTTEN.matcher(said.text()).find()) {
      // An error that we do not know is no reason to give up a job that may still be queued.
      timesUnknown = 0;
      show(state, said.text().lines().findFirst().orElse(""));
      return allEnded || evidence.cancelled();
    }
    lastAnswer = answer;
    lastReason = reading.reason();
    if (answer != JobState.UNKNOWN || allEnded) {
      return true;
    }
    if (said.status() == 0
        && Pattern.compile("\\b" + Pattern.quote(job.id()) + "\\b").matcher(said.out()).find()
        && !evidence.cancelled()) {
      // Listed, in a state that the definition does not know.
      return false;
    }
    // A job that was just submitted may not be listed yet.
    if (++timesUnknown == 1) {
      hurry();
      questions.asked();
    }
    return timesUnknown > 1;
  }

  private void cancel() throws IOException {
    String script = ": >" + folder.path() + "/cancelled\n";
    if (batch) {
      Step step =
          control
              .terminateStep(job.id())
              .orElseThrow(
                  () ->
                      new IOException(
                          site.target().definition().name()
                              + " has no command that cancels a job, so job "
                              + job.id()
                              + " goes on"));
      script += Scripts.prepared(site.target(), Scripts.exec(step));
    } else {
      script += folder.command("stop");
    }
    // A scheduler also complains of a job that has just ended, so the job's state decides.
    Output said =
        site.connection().run("[ -d " + folder.path() + " ] || exit 0\n" + script, Progress.NONE);
    if (!batch) {
      site.require(said, "cannot cancel job " + job.id());
    }
    cancelAnswer = said.text();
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
