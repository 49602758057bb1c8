package org.rankline.launch.job;

import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.rankline.core.Progress;
import org.rankline.launch.connection.Connection;
import org.rankline.launch.connection.ConnectionLostException;
import org.rankline.launch.connection.Output;
import org.rankline.launch.definition.Control;
import org.rankline.launch.definition.JobState;
import org.rankline.launch.definition.Reading;
import org.rankline.launch.definition.Repair;
import org.rankline.launch.definition.Submission;

/** A submitted job. It goes on whatever happens to this program or to the connection. */
public final class Job implements AutoCloseable {
  private static final long PATIENCE_MILLIS = 120_000;

  private final Site site;
  private final boolean ownsSite;
  private final Lease lease;
  private final Control control;
  private final Submission submission;
  private final JobFolder folder;
  private volatile JobRecord record;
  private volatile boolean detached;
  private volatile boolean following;
  private String rejection = "";

  /** Hears of a job, on the thread that follows it. */
  public interface Listener {
    default void output(String line) {}

    /** The state or its reason, such as why the job is still queued, has changed. */
    default void state(JobState state, String reason) {}

    /** The connection was lost, or is back. */
    default void connection(boolean up) {}
  }

  Job(
      Site site,
      boolean ownsSite,
      Lease lease,
      JobRecord record,
      Control control,
      Submission submission) {
    this.site = site;
    this.ownsSite = ownsSite;
    this.lease = lease;
    this.record = record;
    this.control = control;
    this.submission = submission;
    folder = new JobFolder(record.folder());
  }

  /** The scheduler's id or, for an interactive job, a process id on the target. */
  public String id() {
    return record.id();
  }

  public String folder() {
    return folder.path();
  }

  public Map<String, String> notes() {
    return Map.copyOf(record.notes());
  }

  public List<Repair> repairs() {
    return submission.repairs();
  }

  /** Where the job runs, for fetching what it wrote. */
  public Site site() {
    return site;
  }

  /**
   * Passes on the job's output from its start, and returns when the job has ended. Cancelling the
   * progress cancels the job. A lost connection is made again for as long as it takes.
   *
   * @throws IOException if the login is refused or the job cannot be cancelled; it stays stored
   */
  public Outcome follow(Listener listener, Progress progress) throws IOException {
    if (!rejection.isEmpty()) {
      listener.state(JobState.FAILED, "");
      return new Outcome(JobState.FAILED, -1, rejection);
    }
    following = true;
    try {
      return new Follower(this, control, listener, progress).follow();
    } finally {
      following = false;
      if (detached) {
        close();
      }
    }
  }

  /** Makes {@link #follow} return, from any thread. The job goes on, and becomes pending. */
  public void detach() {
    detached = true;
    if (!following) {
      close();
    }
  }

  /** Removes the job's folder and its record, and closes it. */
  public void forget() throws IOException {
    try {
      site.require(
          site.connection().run("rm -rf " + folder.path(), Progress.NONE),
          "cannot remove " + folder.path());
    } finally {
      // The caller has what it wanted: a folder left behind must not bring the job back.
      try {
        lease.delete();
      } finally {
        close();
      }
    }
  }

  /** Lets other programs attach to the job. */
  @Override
  public void close() {
    release();
    if (ownsSite) {
      site.close();
    }
  }

  void release() {
    detached = true;
    lease.close();
  }

  boolean isDetached() {
    return detached;
  }

  List<String> outputFiles() {
    return site.target().definition().isBatch() ? record.outputFiles() : List.of(folder.log());
  }

  /** Stores what the scheduler has said, since it will forget. */
  void learn(String id, List<String> outputFiles) throws IOException {
    Set<String> files = new LinkedHashSet<>(record.outputFiles());
    String base = submission.step().directory();
    outputFiles.forEach(
        file -> files.add(file.startsWith("/") || base.isEmpty() ? file : base + "/" + file));
    JobRecord known = record.with(id, List.copyOf(files));
    if (!known.equals(record)) {
      record = known;
      lease.save(known);
    }
  }

  /** Runs the submit command. The target lets it run only once, so asking again is safe. */
  void start(Progress progress) throws IOException {
    Backoff retries = new Backoff(500, 15_000);
    long deadline = Backoff.now() + PATIENCE_MILLIS;
    while (true) {
      try {
        site.require(
            site.connection().run(folder.command("start"), Progress.NONE), "cannot start the job");
        identify(Progress.NONE);
        break;
      } catch (ConnectionLostException e) {
        if (progress.isCancelled() || Backoff.now() > deadline) {
          throw new ConnectionLostException(
              e.getMessage()
                  + "\nThe job may have been submitted. It is stored: attach to it to find out.");
        }
        progress.report("Reconnecting to " + site.connection().name(), 0);
        retries.asked();
        retries.await(progress::isCancelled);
      }
    }
    if (!rejection.isEmpty()) {
      forget();
      throw new IOException(rejection);
    }
  }

  /** Finds out what became of a submission whose end was not seen, and forbids a late one. */
  void recover(Progress progress) throws IOException {
    if (record.id().isEmpty()) {
      site.connection().run(folder.command("abandon"), progress);
      identify(progress);
    }
  }

  private void identify(Progress progress) throws IOException {
    Connection connection = site.connection();
    boolean batch = site.target().definition().isBatch();
    Backoff looks = new Backoff(connection.isLocal() ? 20 : 100, 5000);
    long deadline = Backoff.now() + PATIENCE_MILLIS;
    Evidence evidence;
    do {
      if (Backoff.now() > deadline) {
        throw new IOException(
            submission.step().words().get(0)
                + " has not answered for two minutes on "
                + connection.name()
                + ". The job is stored: attach to it later.");
      }
      looks.await(progress::isCancelled);
      evidence = Evidence.parse(connection.run(Evidence.script(folder), progress).out());
      looks.asked();
    } while (!evidence.commandEnded() && (batch || evidence.pid().isEmpty()));
    if (!batch && !evidence.pid().isEmpty()) {
      learn(evidence.pid(), List.of());
      return;
    }
    Output said = connection.run(folder.answer(), progress);
    if (evidence.pid().isEmpty()) {
      rejection = evidence.missing() ? "the job's folder is gone: " + folder.path() : said.text();
      return;
    }
    Reading reading = submission.step().read(evidence.status().orElse(0), said.out(), said.err());
    if (reading.jobId().isEmpty()) {
      String words = said.text().isEmpty() ? reading.failure() : said.text();
      String command = submission.step().words().get(0);
      rejection =
          (command
                  + (evidence.status().orElse(0) == 0 ? " gave no job id" : " rejected the job")
                  + " on "
                  + connection.name()
                  + ":\n"
                  + words)
              .strip();
    } else {
      learn(reading.jobId(), reading.outputFiles());
    }
  }
}
