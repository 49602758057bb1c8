package org.rankline.launch.job;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.rankline.core.Progress;
import org.rankline.launch.connection.Connection;
import org.rankline.launch.connection.Output;
import org.rankline.launch.connection.Prompter;
import org.rankline.launch.connection.Shell;
import org.rankline.launch.definition.command.LaunchCommands;
import org.rankline.launch.definition.command.SchedulerDialect;
import org.rankline.launch.definition.step.Step;
import org.rankline.launch.definition.step.Submission;

/** An open target: its connection, set-up lines and resource manager. */
public final class Site implements AutoCloseable {
  private final Target target;
  private final Connection connection;
  private final JobStore store;
  private final List<Job> jobs = new CopyOnWriteArrayList<>();
  private final Map<String, String> clusterVariables = new TreeMap<>();
  private String cacheFolder;
  private String runsFolder;
  private String directory;
  private LaunchCommands control;

  private Site(Target target, Connection connection, JobStore store) {
    this.target = target;
    this.connection = connection;
    this.store = store;
  }

  /** Connects, and fails if a set-up line does or the working folder is missing. */
  public static Site open(
      Target target, Map<String, String> environment, Prompter prompter, Progress progress)
      throws IOException {
    Connection connection;
    if (target.sshHost().isEmpty()) {
      connection = Connection.local(environment);
    } else {
      progress.report("Connecting to " + target.sshHost(), 0);
      connection =
          Connection.ssh(target.sshHost(), target.sshConfig(), environment, prompter, progress);
    }
    Site site = new Site(target, connection, new JobStore(environment));
    try {
      site.readFacts(progress);
      return site;
    } catch (IOException | RuntimeException e) {
      site.close();
      throw e;
    }
  }

  private void readFacts(Progress progress) throws IOException {
    List<String> names =
        new ArrayList<>(List.of("HOME", "PWD", "XDG_CACHE_HOME", "XDG_STATE_HOME"));
    names.addAll(SchedulerDialect.CLUSTER_VARIABLES);
    StringBuilder script = new StringBuilder("printf '%s\\0'");
    names.forEach(name -> script.append(" \"${" + name + "-}\""));
    String[] values =
        require(run(script.toString(), progress), "cannot use the set-up lines and working folder")
            .split("\0", -1);
    if (values.length <= names.size()) {
      throw new IOException("a set-up line ends the shell on " + connection.name());
    }
    String home = values[0];
    String cache = values[2];
    String state = values[3];
    directory = target.directory().isEmpty() ? "" : values[1];
    cacheFolder = (cache.isEmpty() ? home + "/.cache" : cache) + "/rankline";
    if (state.isEmpty() && !cache.isEmpty() && target.environment().containsKey("XDG_CACHE_HOME")) {
      // A target names its own cache because its compute nodes cannot use the home folder.
      runsFolder = cache + "/rankline-runs";
    } else {
      runsFolder = (state.isEmpty() ? home + "/.local/state" : state) + "/rankline/runs";
    }
    SchedulerDialect.CLUSTER_VARIABLES.forEach(
        name -> clusterVariables.put(name, values[names.indexOf(name)]));
  }

  public Target target() {
    return target;
  }

  public Connection connection() {
    return connection;
  }

  /** Runs a script after the set-up lines, with the target's environment and working folder. */
  public Output run(String script, Progress progress) throws IOException {
    return connection.run(
        Scripts.prepared(target, Scripts.cd(target.directory()) + script), progress);
  }

  /** A script that becomes the program, after the set-up lines; for a {@link HandOver} to stage. */
  public String script(Program program) throws IOException {
    String start = Scripts.exports(program.environment()) + Scripts.cd(directory);
    return Scripts.prepared(target, start + "exec " + Shell.join(program.words()) + "\n");
  }

  Output run(Step step, Progress progress) throws IOException {
    return connection.run(Scripts.prepared(target, Scripts.exec(step)), progress);
  }

  /** Holds what can be made again. Compute nodes have to see it too, and it may not exist yet. */
  public String cacheFolder() {
    return cacheFolder;
  }

  /** The same for what runs have written, which cannot be made again. */
  public String runsFolder() {
    return runsFolder;
  }

  Map<String, String> clusterVariables() {
    return new TreeMap<>(clusterVariables);
  }

  /** The launch's attributes once the start-up commands have run, so that queues are known. */
  public synchronized LaunchCommands control(Progress progress) throws IOException {
    if (control == null) {
      LaunchCommands fresh = new LaunchCommands(target.definition(), target.attributes());
      for (Step step : fresh.startUpSteps()) {
        Output output = run(step, progress);
        String failure = step.read(output.status(), output.out(), output.err()).failure();
        if (!failure.isEmpty()) {
          throw new IOException(
              Shell.join(step.words()) + " failed on " + connection.name() + ": " + failure);
        }
      }
      control = fresh;
    }
    return control;
  }

  /**
   * Submits the program, at most once whatever happens to the connection.
   *
   * @param notes the caller's own, kept with the job
   */
  public Job submit(Program program, Map<String, String> notes, Progress progress)
      throws IOException {
    progress.report("Submitting to " + target.definition().name(), 0);
    String key = UUID.randomUUID().toString();
    JobFolder folder = folderFor(key);
    control(progress).refuseIgnored(target.placement());
    Submission submission =
        control(progress)
            .submission(folder.request(target, program, connection.user(), connection.home()));
    String staging = folder.staging(target, submission, folder.wrapper(directory, target, program));
    progress.checkCancelled();
    // From here on, cancelling is left to Job.follow, which has a job to cancel.
    require(connection.run(staging, Progress.NONE), "cannot create the job's folder");
    JobRecord intent = JobRecord.of(key, folder, this, program, notes);
    Job job = adopt(new Job(this, false, store.create(intent), intent, control, submission));
    try {
      job.start(progress);
      return job;
    } catch (IOException | RuntimeException e) {
      job.close();
      throw e;
    }
  }

  private JobFolder folderFor(String key) throws IOException {
    if (Shell.isPlain(runsFolder) && runsFolder.startsWith("/")) {
      return new JobFolder(runsFolder + "/" + key);
    }
    if (!target.definition().isBatch() && target.placement().hosts().isEmpty()) {
      return new JobFolder("/tmp/rankline-" + key);
    }
    throw new IOException(
        "schedulers and launchers cannot take the path "
            + runsFolder
            + ": set XDG_STATE_HOME in the target's environment to a folder that all nodes share, with only letters, digits and _./+- in its full path");
  }

  Job adopt(Job job) {
    jobs.add(job);
    return job;
  }

  String require(Output output, String failure) throws IOException {
    if (output.status() != 0) {
      throw new IOException(failure + " on " + connection.name() + ": " + output.text());
    }
    return output.out();
  }

  /** Jobs that were not forgotten go on, and {@link JobStore#pending} lists them. */
  @Override
  public void close() {
    jobs.forEach(Job::release);
    connection.close();
  }
}
