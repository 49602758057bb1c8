package org.rankline.ptp.tests;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.rankline.ptp.tests.StandInDelegate.LOCAL;
import static org.rankline.ptp.tests.StandInDelegate.SSH;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.core.Progress;
import org.rankline.launch.definition.Definitions;
import org.rankline.launch.definition.request.MpiKind;
import org.rankline.launch.definition.request.Placement;
import org.rankline.launch.definition.step.JobState;
import org.rankline.launch.job.Job;
import org.rankline.launch.job.Outcome;
import org.rankline.launch.job.Program;
import org.rankline.launch.job.Site;
import org.rankline.launch.job.Target;
import org.rankline.launch.ui.ptp.PtpHandOver;
import org.rankline.ui.tests.ErrorLogCheck;
import org.rankline.ui.tests.Ui;

/** Rankline's side of the contract with PTP, on shell programs whose output is known. */
@ExtendWith(ErrorLogCheck.class)
class HandOverTest implements Job.Listener, Progress {
  private static final String ENDLESS = "echo $$; exec sleep 100";

  private final List<String> lines = new CopyOnWriteArrayList<>();
  private final List<JobState> states = new CopyOnWriteArrayList<>();
  private volatile boolean cancelled;

  @AfterEach
  void cleanUp() throws Exception {
    cancelled = true;
    UserSetup.remove();
  }

  @Test
  void textStaysTextAndTheUsersConfigurationIsUntouched() throws Exception {
    ILaunchConfiguration theirs = UserSetup.openMpi("Solver", 3);
    Map<String, Object> before = theirs.getAttributes();
    String text = "a 'b' \"c\" $(echo d) \\ %s";
    String script = "sleep 1; printf '%s\\n%s' \"$0\" \"$WORD\"";
    Outcome outcome = end(start(theirs, "", Map.of("WORD", "|" + text), script, text));
    assertEquals(JobState.COMPLETED, outcome.state());
    assertEquals(3, lines.stream().filter(text::equals).count());
    assertEquals(3, lines.stream().filter(("|" + text)::equals).count());
    assertEquals(6, lines.size());
    assertEquals(before, theirs.getAttributes());
    assertEquals(List.of(), StandInDelegate.SYNCHRONIZED);
    assertEquals(List.of(theirs), PtpHandOver.configurations());
    assertArrayEquals(new String[] {"Solver"}, StandInDelegate.connections().keys());
  }

  @Test
  void failureIsSeenThoughPtpsExitValueHidesIt() throws Exception {
    Outcome outcome =
        end(start(UserSetup.slurm("debug"), host(), Map.of(), "echo oops >&2; exit 7"));
    assertEquals(JobState.FAILED, outcome.state());
    assertEquals(7, outcome.exitStatus());
    assertTrue(lines.contains("oops"), lines.toString());
  }

  @Test
  void terminateEndsTheRanksOfALaunchThatBlocks() throws Exception {
    terminateWhileRunning(UserSetup.openMpi("Solver", 2), "");
  }

  @Test
  void terminateEndsARunningBatchJob() throws Exception {
    terminateWhileRunning(UserSetup.slurm("debug"), host());
    Ui.waitUntil("Slurm to end the job", () -> slurmState().matches("CANCELLED|FAILED"));
  }

  @Test
  void jobCancelledFromOutsideIsNoSuccess() throws Exception {
    Future<Outcome> run = start(UserSetup.slurm("debug"), host(), Map.of(), ENDLESS);
    Ui.waitUntil("both ranks", () -> lines.size() == 2);
    StandInDelegate.run(SSH, "scancel " + slurmJob());
    assertEquals(JobState.FAILED, end(run).state());
  }

  @Test
  void terminateTakesAQueuedJobOutOfTheQueue() throws Exception {
    Future<Outcome> run = startQueued("true", "sh");
    cancelled = true;
    assertEquals(JobState.CANCELLED, end(run).state());
    assertEquals("CANCELLED", slurmState());
    assertEquals(List.of(JobState.QUEUED), states);
    assertEquals(List.of(), lines);
  }

  @Test
  void terminateDuringTheSubmissionLeavesNoJob() throws Exception {
    ILaunchConfiguration theirs = UserSetup.slurm("closed");
    Future<Outcome> run;
    StandInDelegate.ANSWER.acquire();
    try {
      run = start(theirs, host(), Map.of(), "true");
      Ui.waitUntil("the submission", () -> !StandInDelegate.SUBMITTED.isEmpty());
      Path folder = Path.of(StandInDelegate.run(LOCAL, "squeue -h -o %Z -j " + slurmJob()));
      cancelled = true;
      Ui.waitUntil("the wrapper to be removed", () -> !Files.exists(folder));
    } finally {
      StandInDelegate.ANSWER.release();
    }
    assertEquals(JobState.CANCELLED, end(run).state());
    Ui.waitUntil("the job to be cancelled", () -> slurmState().equals("CANCELLED"));
  }

  @Test
  void queuedJobThatIsCancelledFromOutsideEndsTheRun() throws Exception {
    Future<Outcome> run = startQueued("true", "sh");
    StandInDelegate.run(SSH, "scancel " + slurmJob());
    assertEquals(JobState.FAILED, end(run).state());
  }

  @Test
  void jobThatPtpCannotCancelNeverRunsTheProgram(@TempDir Path folder) throws Exception {
    Path mark = folder.resolve("ran");
    Future<Outcome> run = startQueued("touch \"$0\"", mark.toString());
    ((StandInLaunch) UserSetup.LAUNCHES.getLaunches()[0]).getJobControl().stop();
    cancelled = true;
    assertEquals(JobState.CANCELLED, end(run).state());
    assertTrue(lines.get(0).contains("could not cancel"), lines.toString());
    StandInDelegate.run(SSH, "scontrol update Partition=debug JobId=" + slurmJob());
    Ui.waitUntil("the job to start and end", () -> slurmState().equals("FAILED"));
    assertFalse(Files.exists(mark));
  }

  @Test
  void importedScriptIsRefused() throws Exception {
    ILaunchConfiguration theirs = UserSetup.slurm(Map.of("srun.ntasks", 2));
    UserSetup.importScript(theirs, "/nonexistent/solver.sbatch", "Import.SLURM.Script");
    String said =
        assertThrows(IllegalArgumentException.class, () -> PtpHandOver.to(theirs.getName()))
            .getMessage();
    assertTrue(said.contains("/nonexistent/solver.sbatch"), said);
  }

  @Test
  void filesOfTheUsersOwnJobAreLeftAlone(@TempDir Path folder) throws Exception {
    UserSetup.needCluster();
    Path output = Files.writeString(folder.resolve("solver.out"), "converged");
    Path error = Files.writeString(folder.resolve("solver.err"), "warned");
    ILaunchConfiguration theirs =
        UserSetup.slurm(Map.of("srun.ntasks", 2, "output", "" + output, "error", "" + error));
    // PTP does not use a script once another page is chosen.
    UserSetup.importScript(theirs, "/nonexistent/solver.sbatch", "Basic.Settings");
    Outcome outcome = end(start(theirs, host(), Map.of(), "sleep 1; echo ours"));
    assertEquals(JobState.COMPLETED, outcome.state());
    assertEquals(List.of("ours", "ours"), lines);
    assertEquals("converged", Files.readString(output));
    assertEquals("warned", Files.readString(error));
    assertEquals(List.of(), StandInDelegate.SYNCHRONIZED);
  }

  @Test
  void ranksAreReadFromTheAttributesOfPtpsDefinitions() throws Exception {
    assertEquals(OptionalInt.of(6), ranksOf(Map.of("srun.ntasks", 6)));
    assertEquals(OptionalInt.of(8), ranksOf(Map.of("LSF_NUM_PROCS", " 8 ")));
    assertEquals(OptionalInt.of(12), ranksOf(Map.of("Resource_List.pe", "mpi 12")));
    assertEquals(OptionalInt.empty(), ranksOf(Map.of("Resource_List.pe", "mpi 4-12")));
    assertEquals(OptionalInt.empty(), ranksOf(Map.of("Resource_List.pe", "4way 24")));
    assertEquals(OptionalInt.empty(), ranksOf(Map.of("LSF_NUM_PROCS", "4,8")));
    assertEquals(OptionalInt.empty(), ranksOf(Map.of("srun.ntasks", "")));
  }

  private static OptionalInt ranksOf(Map<String, Object> values) throws CoreException {
    return PtpHandOver.to(UserSetup.slurm(values).getName()).ranks();
  }

  @Test
  void rejectionShowsTheSchedulersWords() throws Exception {
    Future<Outcome> run = start(UserSetup.slurm("nowhere"), host(), Map.of(), "true");
    Throwable cause = assertThrows(ExecutionException.class, () -> end(run)).getCause();
    assertEquals(IOException.class, cause.getClass());
    assertTrue(cause.getMessage().contains("invalid partition"), cause.getMessage());
  }

  @Test
  void configurationWithoutConnectionSaysWhatToSet() throws Exception {
    ILaunchConfiguration theirs = UserSetup.openMpi("Solver", 2);
    StandInDelegate.connections().remove("Solver");
    Future<Outcome> run = start(theirs, "", Map.of(), "true");
    String said = assertThrows(ExecutionException.class, () -> end(run)).getMessage();
    assertTrue(said.contains("Set both on its Resources tab"), said);
  }

  private Future<Outcome> startQueued(String script, String argument) throws Exception {
    Future<Outcome> run = start(UserSetup.slurm("closed"), host(), Map.of(), script, argument);
    Ui.waitUntil("the submission", () -> !StandInDelegate.WATCHERS.isEmpty());
    return run;
  }

  private void terminateWhileRunning(ILaunchConfiguration theirs, String host) throws Exception {
    Future<Outcome> run = start(theirs, host, Map.of(), ENDLESS);
    Ui.waitUntil("both ranks", () -> lines.size() == 2);
    List<ProcessHandle> ranks =
        lines.stream().map(pid -> ProcessHandle.of(Long.parseLong(pid)).orElseThrow()).toList();
    cancelled = true;
    assertEquals(JobState.CANCELLED, end(run).state());
    assertEquals(List.of(JobState.QUEUED, JobState.RUNNING), states);
    Ui.waitUntil(
        "the ranks to end", () -> ranks.stream().allMatch(it -> it.info().command().isEmpty()));
  }

  private Future<Outcome> start(
      ILaunchConfiguration theirs, String host, Map<String, String> variables, String script)
      throws IOException {
    return start(theirs, host, variables, script, "sh");
  }

  private Future<Outcome> start(
      ILaunchConfiguration theirs,
      String host,
      Map<String, String> variables,
      String script,
      String argument)
      throws IOException {
    Target target =
        new Target(
            new Definitions(System.getenv()).get("openmpi"),
            Map.of(),
            new Placement(2, "", 0),
            host,
            host.isEmpty() ? "" : System.getenv("TESTBED_SSH_CONFIG"),
            List.of(),
            Map.of(),
            "");
    Program program =
        new Program(List.of("sh", "-c", script, argument), variables, MpiKind.OPEN_MPI, "");
    FutureTask<Outcome> run =
        new FutureTask<>(
            () -> {
              try (Site site =
                  Site.open(target, System.getenv(), (prompt, secret) -> Optional.empty(), this)) {
                return PtpHandOver.to(theirs.getName()).run(site, program, this, this);
              }
            });
    new Thread(run, "Hand-over").start();
    return run;
  }

  private static Outcome end(Future<Outcome> run) throws Exception {
    Ui.waitUntil("the hand-over to end", run::isDone);
    return run.get();
  }

  private static String host() {
    return System.getenv("TESTBED_SSH_HOST");
  }

  private static String slurmJob() {
    return StandInDelegate.SUBMITTED.get(0);
  }

  private static String slurmState() {
    try {
      return StandInDelegate.run(LOCAL, "sleep 0.2; squeue -h -t all -o %T -j " + slurmJob());
    } catch (CoreException e) {
      throw new AssertionError(e);
    }
  }

  @Override
  public void output(String line) {
    lines.add(line);
  }

  @Override
  public void state(JobState state, String reason) {
    states.add(state);
  }

  @Override
  public void connection(boolean up) {
    lines.add("connection " + up);
  }

  @Override
  public boolean isCancelled() {
    return cancelled;
  }
}
