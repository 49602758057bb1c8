package org.rankline.launch.job;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.rankline.core.Progress;
import org.rankline.launch.connection.Connection;
import org.rankline.launch.connection.ConnectionLostException;
import org.rankline.launch.connection.Output;
import org.rankline.launch.definition.command.LaunchCommands;
import org.rankline.launch.definition.command.SchedulerDialect;
import org.rankline.launch.definition.step.JobState;
import org.rankline.launch.definition.step.ParsedOutput;
import org.rankline.launch.definition.step.Repair;
import org.rankline.launch.definition.step.Submission;

/** A submitted job. It goes on whatever happens to this program or to the connection. */
public final class Job implements AutoCloseable {
  private static final long PATIENCE_MILLIS = 120_000;
  private static final int NAMES_SHOWN = 5;

  private final Site site;
  private final boolean ownsSite;
  private final Lease lease;
  private final LaunchCommands control;
  private final Submission submission;
  private final JobFolder folder;
  private volatile JobRecord record;
  private volatile boolean detached;
  private volatile boolean following;
  private String rejection = "";
  private List<String> notices = List.of();
  private Listener listener = new Listener() {};
  private boolean traceFetched;

  /** Hears of a job, on the thread that follows it. */
  public interface Listener {
    default void output(String line) {}

    /** News of the job that is not its output, such as a warning of the submit command. */
    default void notice(String line) {
      output(line);
    }

    /** The first rank started then. It is told before any rank's output. */
    default void started(Instant when) {}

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
      LaunchCommands control,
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
  public Outcome follow(Listener follower, Progress progress) throws IOException {
    listener = follower;
    notices.forEach(listener::notice);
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

  /** Whether ranks have left records in the folder {@code trace}. */
  public boolean hasTrace(Progress progress) throws IOException {
    String script = "[ ! -d %1$s/trace ] || ls -A %1$s/trace".formatted(folder.path());
    return !site.require(site.connection().run(script, progress), "cannot list " + folder.path())
        .isBlank();
  }

  /** Those records are saved elsewhere now, so {@link #forget} may remove them. */
  public void traceFetched() {
    traceFetched = true;
  }

  /**
   * Removes the job's record, its output and Rankline's own files, and closes it. Anything else,
   * such as a core file, stays in its folder, and the listener that followed the job is told.
   */
  public void forget() throws IOException {
    List<String> files = new ArrayList<>(submission.files().keySet());
    files.addAll(record.outputFiles());
    if (traceFetched) {
      files.add(folder.path() + "/trace");
    }
    try {
      List<String> left =
          site.require(
                  site.connection().run(folder.removal(files), Progress.NONE),
                  "cannot remove " + folder.path())
              .lines()
              .toList();
      if (!left.isEmpty()) {
        listener.notice(
            "the job left "
                + String.join(", ", left.stream().limit(NAMES_SHOWN).toList())
                + (left.size() > NAMES_SHOWN ? " and " + (left.size() - NAMES_SHOWN) + " more" : "")
                + " in "
                + folder.path()
                + " on "
                + site.connection().name());
      }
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

  JobRecord record() {
    return record;
  }

  boolean isDetached() {
    return detached;
  }

  List<String> outputFiles() {
    return site.target().definition().isBatch() ? record.outputFiles() : List.of(folder.log());
  }

  /** Stores what the scheduler has said, since it will forget. */
  void learnOutput(List<String> outputFiles) throws IOException {
    learn(record.id(), record.cluster(), outputFiles);
  }

  private void learn(String id, String cluster, List<String> outputFiles) throws IOException {
    Set<String> files = new LinkedHashSet<>(record.outputFiles());
    String base = submission.step().directory();
    outputFiles.forEach(
        file -> files.add(file.startsWith("/") || base.isEmpty() ? file : base + "/" + file));
    JobRecord known = record.with(id, cluster, List.copyOf(files));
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
    if (record.version() == 1) {
      site.connection().run(folder.refresh(), progress);
    }
    if (record.id().isEmpty()) {
      site.connection().run(folder.command("abandon"), progress);
      identify(progress);
    } else if (record.version() == 1 && site.target().definition().isBatch()) {
      // Such a record has no cluster, but the folder has what the submit command said.
      String said = site.connection().run(folder.answer(), progress).out();
      record = record.with(record.id(), cluster(record.id(), said), record.outputFiles());
    }
  }

  private String cluster(String id, String submitOutput) {
    return SchedulerDialect.of(site.target().definition()).cluster(id, submitOutput);
  }

  private void identify(Progress progress) throws IOException {
    Connection connection = site.connection();
    boolean batch = site.target().definition().isBatch();
    Backoff looks = new Backoff(connection.isLocal() ? 20 : 100, 5000);
    long deadline = Backoff.now() + PATIENCE_MILLIS;
    JobStatusFiles evidence;
    do {
      if (Backoff.now() > deadline) {
        throw new IOException(
            submission.step().words().get(0)
                + " has not answered for two minutes on "
                + connection.name()
                + ". The job is stored: attach to it later.");
      }
      looks.await(progress::isCancelled);
      evidence =
          JobStatusFiles.parse(
              connection.run(JobStatusFiles.script(folder, false), progress).out());
      looks.asked();
    } while (!evidence.commandEnded() && (batch || evidence.pid().isEmpty()));
    if (!batch && !evidence.pid().isEmpty()) {
      learn(evidence.pid(), "", List.of());
      return;
    }
    Output said = connection.run(folder.answer(), progress);
    if (evidence.pid().isEmpty()) {
      rejection = evidence.missing() ? "the job's folder is gone: " + folder.path() : said.text();
      return;
    }
    ParsedOutput reading =
        submission.step().read(evidence.status().orElse(0), said.out(), said.err());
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
      learn(reading.jobId(), cluster(reading.jobId(), said.out()), reading.outputFiles());
      String id = Pattern.quote(reading.jobId());
      Pattern receipt = Pattern.compile("(?i)^" + id + "\\b\\S*\\s*$|job\\W+" + id + "\\b");
      notices =
          Stream.concat(
                  said.err().lines(), said.out().lines().filter(receipt.asPredicate().negate()))
              .filter(line -> !line.isBlank())
              .toList();
    }
  }
}
