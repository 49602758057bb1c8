package org.rankline.bench.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.rankline.bench.Result;
import org.rankline.bench.Row;
import org.rankline.bench.RunInfo.Status;
import org.rankline.core.Progress;
import org.rankline.launch.connection.Prompter;
import org.rankline.launch.definition.Definitions;
import org.rankline.launch.definition.request.Placement;
import org.rankline.launch.job.Job;
import org.rankline.launch.job.JobStore;
import org.rankline.launch.job.Target;

/** Runs that go wrong, on the real Open MPI and Slurm. */
@Timeout(180)
@Execution(ExecutionMode.CONCURRENT)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class BenchmarkTest implements Benchmark.Listener, Progress {
  private static final Settings ENDLESS =
      new Settings(Pattern.PING_PONG, 2, Sizes.parse("8:64M"), 20_000, 2);

  private final Map<String, String> environment = new HashMap<>(System.getenv());
  private final List<ProcessHandle> ranks = new ArrayList<>();
  private volatile boolean cancelled;
  private boolean diskFull;
  private boolean leaveAtOnce;
  private Runnable afterFirstRow = () -> {};
  private Job job;
  @TempDir Path folder;

  @BeforeEach
  void useEmptyFolders() {
    for (String kind : List.of("CACHE", "CONFIG", "STATE", "DATA")) {
      environment.put("XDG_" + kind + "_HOME", folder.resolve(kind).toString());
    }
    // Open MPI's launchers race to make and remove a session folder that they share.
    environment.put("OMPI_MCA_orte_tmpdir_base", folder.toString());
  }

  @Test
  void rankThatDiesFailsTheRunAndKeepsItsRows() throws IOException {
    afterFirstRow = () -> ranks.get(0).destroyForcibly();
    assertEnded(Status.FAILED, run("openmpi", ENDLESS));
  }

  @Test
  void cancellingEndsEveryRankAndKeepsTheRows() throws IOException {
    afterFirstRow = () -> cancelled = true;
    assertEnded(Status.CANCELLED, run("openmpi", ENDLESS));
    assertEquals(2, ranks.size());
    ranks.forEach(rank -> assertTrue(rank.info().command().isEmpty(), "still running: " + rank));
  }

  @Test
  void jobCancelledFromOutsideSaysSoAndKeepsItsRows() throws IOException {
    needSlurm();
    afterFirstRow = () -> command("scancel", job.id());
    assertEnded(Status.CANCELLED, run("slurm", ENDLESS));
  }

  /**
   * Slurm looks at time limits every 30 seconds, so this starts first and leaves the cores idle.
   */
  @Test
  @Order(1)
  void jobPastItsTimeLimitSaysSoAndKeepsItsRows() throws IOException {
    needSlurm();
    // Slurm's shortest limit is a minute, but the end can be set to the second.
    afterFirstRow =
        () -> {
          command("scontrol", "update", "JobId=" + job.id(), "EndTime=now+2");
          ranks.forEach(rank -> command("sh", "-c", "kill -STOP " + rank.pid()));
        };
    assertEnded(Status.TIMED_OUT, run("slurm", ENDLESS));
  }

  @Test
  void resultOfCollectiveSaysThatBarriersKeptItsCallsApart() throws IOException {
    Result result = run("openmpi", new Settings(Pattern.BROADCAST, 2, Sizes.parse("8"), 3, 2));
    assertTrue(result.reports().get(0).barrierAfterEachCall());
  }

  @Test
  void dateIsTheStartAndNeitherTheSubmissionNorTheFetching() throws IOException {
    needSlurm();
    environment.put("SBATCH_PARTITION", "closed");
    leaveAtOnce = true;
    run("slurm", new Settings(Pattern.PING_PONG, 2, Sizes.parse("8"), 3, 2));
    command("sleep", "1");
    Instant released = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    command("scontrol", "update", "JobId=" + job.id(), "Partition=debug");
    command("sh", "-c", "while squeue -h -j $0 | grep -q .; do sleep 0.3; done", job.id());
    Instant ended = Instant.now();
    command("sleep", "1");
    leaveAtOnce = false;
    Instant date = Instant.parse(resume().run().orElseThrow().date());
    assertTrue(
        !date.isBefore(released) && !date.isAfter(ended), released + " " + date + " " + ended);
  }

  @Test
  void runLeftMidwayIsResumedFromItsFirstRow() throws IOException {
    afterFirstRow = () -> job.detach();
    assertEnded(Status.RUNNING, run("openmpi", ENDLESS));
    afterFirstRow = () -> cancelled = true;
    assertEnded(Status.CANCELLED, resume());
    assertEquals(List.of(), new JobStore(environment).pending());
  }

  @Test
  void resultThatCannotBeSavedStaysWithItsJob() throws IOException {
    diskFull = true;
    Result first = run("openmpi", new Settings(Pattern.PING_PONG, 2, Sizes.parse("8:16"), 3, 2));
    assertEnded(Status.FAILED, first);
    diskFull = false;
    Result second = resume();
    assertEnded(Status.FINISHED, second);
    assertEquals(
        first.reports().get(0).rows().get(1).seconds()[1][1],
        second.reports().get(0).rows().get(1).seconds()[1][1]);
  }

  @Override
  public void output(String line) {}

  @Override
  public void submitted(Job submitted) {
    job = submitted;
    if (leaveAtOnce) {
      job.detach();
    }
  }

  @Override
  public void measured(Row row, Result soFar) {
    if (row.bytes() == 8) {
      // The kernel lies in this test's own cache, so no other process names it.
      ProcessHandle.allProcesses()
          .filter(process -> process.info().command().orElse("").endsWith("/java"))
          .filter(process -> process.info().commandLine().orElse("").contains(folder.toString()))
          .forEach(ranks::add);
      afterFirstRow.run();
    }
  }

  @Override
  public void save(Result result) throws IOException {
    if (diskFull) {
      throw new IOException("No space left on device.");
    }
  }

  @Override
  public boolean isCancelled() {
    return cancelled;
  }

  private static void assertEnded(Status status, Result result) {
    assertEquals(status, result.run().orElseThrow().status(), result.notes().toString());
    assertEquals(8, result.reports().get(0).rows().get(0).bytes());
  }

  private void needSlurm() {
    boolean present = environment.containsKey("RANKLINE_TESTBED");
    assertTrue(present || !"true".equals(environment.get("CI")), "CI needs Slurm");
    assumeTrue(present, "needs the servers of releng/test --cluster");
  }

  private static void command(String... words) {
    try {
      assertEquals(0, new ProcessBuilder(words).start().onExit().join().exitValue());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Result run(String id, Settings settings) throws IOException {
    Target target =
        new Target(
            new Definitions(environment).get(id),
            Map.of(),
            new Placement(2, "", 0),
            "",
            "",
            List.of(),
            Map.of(),
            "");
    return Benchmark.run(
        new BenchmarkRequest(settings, target, "", "", "", ""),
        environment,
        Prompter.NONE,
        Map.of(),
        this,
        this);
  }

  private Result resume() throws IOException {
    return Benchmark.resume(
        new JobStore(environment).pending().get(0), environment, Prompter.NONE, this, this);
  }
}
