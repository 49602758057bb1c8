package org.rankline.launch.job;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankline.core.Progress;
import org.rankline.launch.connection.Prompter;
import org.rankline.launch.connection.Servers;
import org.rankline.launch.definition.Definitions;
import org.rankline.launch.definition.request.MpiKind;
import org.rankline.launch.definition.request.Placement;
import org.rankline.launch.definition.step.JobState;

/** Small shell programs under the real launchers, schedulers and sshd. */
@Timeout(120)
@Execution(ExecutionMode.CONCURRENT)
class JobTest {
  /** Prints 1 to 3, waits for the file "go", and prints 4 to 6. */
  private static final String TWO_HALVES =
      "seq 3; until [ -e \"$RANKLINE_JOB/go\" ]; do sleep 0.1; done; seq 4 6";

  private static final String STUBBORN = "trap '' TERM; sleep 100 & echo \"pids $$ $!\"; wait";
  private static final List<String> SIX = List.of("1", "2", "3", "4", "5", "6");

  @TempDir Path folder;
  private final Map<String, String> environment = new HashMap<>(System.getenv());
  private final Map<String, String> variables = new HashMap<>();
  private final Map<String, String> attributes = new HashMap<>();
  private final List<String> setup = new ArrayList<>();
  private String directory = "";
  private String config = "";

  /** Keeps all that it hears as lines, and lets a test act on each. */
  private static final class Watcher implements Job.Listener, Progress {
    final List<String> heard = new ArrayList<>();
    Reaction reaction = line -> {};
    volatile boolean cancelled;

    @Override
    public void output(String line) {
      heard.add(line);
      try {
        reaction.to(line);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public void state(JobState state, String reason) {
      output(state + " " + reason);
    }

    @Override
    public void connection(boolean up) {
      output(up ? "up" : "down");
    }

    @Override
    public boolean isCancelled() {
      return cancelled;
    }

    List<String> numbers() {
      return heard.stream().filter(line -> line.matches("\\d+")).toList();
    }
  }

  private interface Reaction {
    void to(String line) throws IOException;
  }

  @BeforeEach
  void useOwnFolders() {
    environment.put("XDG_STATE_HOME", folder + "/state");
    variables.put("XDG_CACHE_HOME", folder + "/cache");
    variables.put("OMPI_ALLOW_RUN_AS_ROOT", "1");
    variables.put("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1");
  }

  /** A definition's id, with "ssh " before it for a remote site. */
  private Site open(String where) throws IOException {
    String id = where.replace("ssh ", "");
    if (!id.equals("openmpi")) {
      Servers.need(id.equals("gridengine") ? "SGE_ROOT" : "SLURM_CONF");
    }
    String host = id.equals(where) ? "" : Servers.need("TESTBED_SSH_HOST");
    config = host.isEmpty() ? "" : Servers.config(folder, "");
    Target target =
        new Target(
            new Definitions(environment).get(id),
            attributes,
            new Placement(1, "", 0),
            host,
            config,
            setup,
            variables,
            directory);
    return Site.open(target, environment, Prompter.NONE, Progress.NONE);
  }

  private static Job submit(Site site, String script, String... arguments) throws IOException {
    List<String> words = new ArrayList<>(List.of("/bin/sh", "-c", script, "sh"));
    words.addAll(List.of(arguments));
    return site.submit(
        new Program(words, Map.of(), MpiKind.OPEN_MPI, ""), Map.of("note", "kept"), Progress.NONE);
  }

  private static void go(Job job) throws IOException {
    Files.createFile(Path.of(job.folder(), "go"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "ssh slurm", "gridengine"})
  void awkwardTextStaysText(String where) throws IOException {
    String text = Servers.AWKWARD.replace("é", "");
    directory = Files.createDirectory(folder.resolve(text)).toString();
    variables.put("TEXT", text);
    setup.addAll(
        List.of("echo chatter; echo more >&2", "if true; then", "export SET_UP=done", "fi"));
    try (Site site = open(where)) {
      Job job = submit(site, "printf '%s|' \"$1\" \"$TEXT\" \"$PWD\" $SET_UP >seen", text);
      Watcher watcher = new Watcher();
      assertEquals(
          new Outcome(JobState.COMPLETED, 0, ""),
          job.follow(watcher, watcher),
          watcher.heard::toString);
      assertEquals(
          text + "|" + text + "|" + directory + "|done|",
          Files.readString(Path.of(directory, "seen")));
      job.forget();
      assertFalse(Files.exists(Path.of(job.folder())));
    }
    assertEquals(List.of(), new JobStore(environment).pending());
  }

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "slurm", "slurm-interactive", "gridengine"})
  void aFailureKeepsItsStatusAndOutput(String where) throws IOException {
    try (Site site = open(where)) {
      Watcher watcher = new Watcher();
      Outcome outcome = submit(site, "seq 6; exit 7").follow(watcher, watcher);
      assertEquals(JobState.FAILED, outcome.state());
      assertEquals(7, outcome.exitStatus());
      assertEquals(SIX, watcher.numbers());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"ssh openmpi", "ssh slurm", "slurm-interactive", "gridengine"})
  void cancellingLeavesNoProcess(String where) throws Exception {
    try (Site site = open(where)) {
      Watcher watcher = new Watcher();
      List<String> pids = new ArrayList<>();
      watcher.reaction =
          line -> {
            if (line.startsWith("pids ")) {
              pids.addAll(List.of(line.substring(5).split(" ")));
              watcher.cancelled = true;
            }
          };
      assertEquals(
          JobState.CANCELLED,
          submit(site, STUBBORN).follow(watcher, watcher).state(),
          watcher.heard::toString);
      assertEquals(2, pids.size());
      String living = "ps -o stat= -o args= -p " + String.join(",", pids) + " | grep -v ^Z";
      String script =
          "for i in $(seq 50); do " + living + " >/dev/null || exit; sleep 0.2; done; " + living;
      assertEquals("", site.run(script, Progress.NONE).out());
    }
  }

  @Test
  void aQueuedJobShowsItsReasonAndIsCancelled() throws IOException {
    variables.put("SBATCH_PARTITION", "closed");
    try (Site site = open("ssh slurm")) {
      Job job = submit(site, "true");
      Watcher watcher = new Watcher();
      watcher.reaction = line -> watcher.cancelled |= line.matches("QUEUED .*Partition.*");
      assertEquals(JobState.CANCELLED, job.follow(watcher, watcher).state());
      assertEquals("", site.run("squeue -h -j " + job.id(), Progress.NONE).out());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"slurm", "gridengine"})
  void aCancellationFromOutsideIsCalledThat(String where) throws IOException {
    try (Site site = open(where)) {
      Job job = submit(site, "seq 6; sleep 60");
      Watcher watcher = new Watcher();
      watcher.reaction =
          line -> {
            if (line.equals("6")) {
              site.run((where.equals("slurm") ? "scancel " : "qdel ") + job.id(), Progress.NONE);
            }
          };
      Outcome outcome = job.follow(watcher, watcher);
      assertEquals(JobState.CANCELLED, outcome.state(), outcome + " " + watcher.heard);
      assertTrue(outcome.message().contains("outside"), outcome.message());
      assertEquals(SIX, watcher.numbers());
    }
  }

  /** Puts a script in the place of a command; it can call the real one by its name. */
  private void shadow(String command, String script) throws IOException {
    Path bin = Files.createDirectory(folder.resolve("bin"));
    Path file = Files.writeString(bin.resolve(command), "#!/bin/sh\nPATH=${PATH#*:}\n" + script);
    assertTrue(file.toFile().setExecutable(true));
    setup.add("PATH=" + bin + ":$PATH");
  }

  @ParameterizedTest
  @CsvSource({"true,COMPLETED", "exit 7,FAILED", "scancel $SLURM_JOB_ID; sleep 60,CANCELLED"})
  void aJobThatSlurmHasForgottenIsStillJudged(String ending, JobState expected) throws IOException {
    shadow(
        "scontrol",
        "squeue -h -j $3 | grep -q . && exec scontrol \"$@\"; exec scontrol show job 60000000");
    try (Site site = open("slurm")) {
      Watcher watcher = new Watcher();
      assertEquals(expected, submit(site, "seq 6; " + ending).follow(watcher, watcher).state());
      assertEquals(SIX, watcher.numbers());
    }
  }

  @Test
  void aSchedulerThatFailsToAnswerEndsNoJob() throws IOException {
    shadow("scontrol", "echo 'Protocol authentication error' >&2; exit 1");
    try (Site site = open("slurm")) {
      Watcher watcher = new Watcher();
      assertEquals(
          JobState.COMPLETED, submit(site, "sleep 4; seq 6").follow(watcher, watcher).state());
      assertEquals(SIX, watcher.numbers());
      assertTrue(watcher.heard.toString().contains("authentication error"));
    }
  }

  @Test
  void aTimeOutIsCalledThat() throws IOException {
    attributes.put("walltime", "00:00:05");
    try (Site site = open("gridengine")) {
      Watcher watcher = new Watcher();
      assertEquals(
          JobState.TIMED_OUT, submit(site, "seq 6; sleep 60").follow(watcher, watcher).state());
      assertEquals(SIX, watcher.numbers());
    }
  }

  @Test
  void aRejectionShowsTheSchedulersWords() throws IOException {
    variables.put("SBATCH_PARTITION", "nosuch");
    try (Site site = open("ssh slurm")) {
      IOException e = assertThrows(IOException.class, () -> submit(site, "true"));
      assertTrue(e.getMessage().contains("invalid partition specified: nosuch"), e.getMessage());
    }
    assertEquals(List.of(), new JobStore(environment).pending());
  }

  @ParameterizedTest
  @ValueSource(strings = {"ssh openmpi", "ssh slurm"})
  void aLostConnectionLosesNoLine(String where) throws IOException {
    try (Site site = open(where)) {
      Job job = submit(site, TWO_HALVES);
      Watcher watcher = new Watcher();
      watcher.reaction =
          line -> {
            if (line.equals("3")) {
              Servers.drop(config);
              go(job);
            }
          };
      assertEquals(JobState.COMPLETED, job.follow(watcher, watcher).state());
      assertEquals(SIX, watcher.numbers());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "ssh slurm"})
  void aJobIsFoundAgain(String where) throws IOException {
    String id;
    try (Site site = open(where)) {
      Job job = submit(site, TWO_HALVES);
      id = job.id();
      assertEquals(List.of(), new JobStore(environment).pending());
      Watcher watcher = new Watcher();
      watcher.reaction =
          line -> {
            if (line.equals("3")) {
              job.detach();
            }
          };
      assertFalse(job.follow(watcher, watcher).isFinal());
    }
    JobStore store = new JobStore(environment);
    StoredJob stored = store.pending().get(0);
    try (Job job = store.attach(stored, Prompter.NONE, Progress.NONE)) {
      assertThrows(IOException.class, () -> store.attach(stored, Prompter.NONE, Progress.NONE));
      assertEquals(id, job.id());
      assertEquals(Map.of("note", "kept"), job.notes());
      go(job);
      Watcher watcher = new Watcher();
      assertEquals(JobState.COMPLETED, job.follow(watcher, watcher).state());
      assertEquals(SIX, watcher.numbers());
      job.forget();
    }
    assertEquals(List.of(), store.pending());
  }

  @Test
  void aConnectionLostDuringSubmissionSubmitsOnce() throws Exception {
    Path calls = folder.resolve("calls");
    shadow("sbatch", "echo >>" + calls + "; sleep 2; exec sbatch \"$@\"");
    try (Site site = open("ssh slurm")) {
      site.control(Progress.NONE);
      Files.deleteIfExists(calls);
      Thread dropper =
          new Thread(
              () -> {
                while (!Files.exists(calls)) {
                  LockSupport.parkNanos(10_000_000);
                }
                Servers.drop(config);
              });
      dropper.setDaemon(true);
      dropper.start();
      Job job = submit(site, "seq 6");
      dropper.join();
      site.connection().run(new JobFolder(job.folder()).command("start"), Progress.NONE);
      Watcher watcher = new Watcher();
      assertEquals(JobState.COMPLETED, job.follow(watcher, watcher).state());
      assertEquals(SIX, watcher.numbers());
      assertEquals(1, Files.readAllLines(calls).size());
    }
  }

  @Test
  void anIdThatWasNeverStoredIsReadFromTheTarget() throws IOException {
    String id;
    try (Site site = open("slurm")) {
      id = submit(site, "seq 6").id();
    }
    JobStore store = new JobStore(environment);
    Path record = folder.resolve("state/rankline/jobs/" + store.pending().get(0).key() + ".json");
    Files.writeString(record, Files.readString(record).replace("\"id\": \"" + id, "\"id\": \""));
    assertEquals("", store.pending().get(0).id());
    try (Job job = store.attach(store.pending().get(0), Prompter.NONE, Progress.NONE)) {
      assertEquals(id, job.id());
      Watcher watcher = new Watcher();
      assertEquals(JobState.COMPLETED, job.follow(watcher, watcher).state());
      assertEquals(SIX, watcher.numbers());
    }
  }

  @Test
  void aFailingSetUpLineIsNamed() {
    setup.addAll(List.of("no-such-command gcc", "true"));
    String message = assertThrows(IOException.class, () -> open("openmpi")).getMessage();
    assertTrue(message.contains("no-such-command gcc") && message.contains("not found"), message);
  }

  @Test
  void aRecordOfVersion1OpensBesideADamagedOne() throws IOException {
    String name = "00000000-0000-0000-0000-000000000001.json";
    Path jobs = Files.createDirectories(folder.resolve("state/rankline/jobs"));
    Files.copy(
        Path.of(System.getProperty("rankline.root"), "testdata/jobs/version1.json"),
        jobs.resolve(name));
    Files.writeString(jobs.resolve("cut.json"), "{\"version\": 1, \"key");
    List<String> problems = new ArrayList<>();
    JobStore store = new JobStore(environment);
    StoredJob stored = store.pending(problems::add).get(0);
    assertEquals("4711", stored.id());
    assertEquals(Map.of("output", "/home/ada/result.json"), stored.notes());
    assertEquals(1, problems.size());
    assertTrue(problems.get(0).contains("cut.json"), problems.get(0));
    try (Job job = store.attach(stored, Prompter.NONE, Progress.NONE)) {
      assertEquals(new Placement(4, "", 0), job.site().target().placement());
      Watcher watcher = new Watcher();
      assertTrue(job.follow(watcher, watcher).message().contains("folder is gone"));
    }
  }
}
