package org.rankline.launch.definition.command;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.rankline.launch.definition.Definition;
import org.rankline.launch.definition.Definitions;
import org.rankline.launch.definition.Launches;
import org.rankline.launch.definition.request.Placement;
import org.rankline.launch.definition.step.JobState;
import org.rankline.launch.definition.step.ParsedOutput;
import org.rankline.launch.definition.step.Step;

/** The commands of the shipped definitions, and their reading of the schedulers' output. */
class OurDefinitionsTest {
  private static final Definition SLURM = Definitions.ours("slurm");
  private static final Definition PBS = Definitions.ours("pbs");
  private static final Definition LSF = Definitions.ours("lsf");

  private static String id(Definition definition, String out) {
    return Launches.submit(definition, Map.of())
        .step()
        .read(0, "Welcome!\n42 users are logged in\n" + out + "\n", "a warning\n")
        .jobId();
  }

  @Test
  void jobIdsAreFoundAmongBanners() {
    assertEquals("123", id(SLURM, "123;cluster"));
    assertEquals("123", id(SLURM, "Submitted batch job 123"));
    assertEquals("123.head.example.org", id(PBS, "123.head.example.org"));
    assertEquals("123", id(PBS, "123"));
    assertEquals("123", id(LSF, "Job <123> is submitted to default queue <normal>."));
    assertEquals(
        "123",
        id(Definitions.ours("gridengine"), "Your job 123 (\"rankline\") has been submitted"));
  }

  @Test
  void aRejectionKeepsTheSchedulersWords() {
    Step step = Launches.submit(SLURM, Map.of()).step();
    assertEquals(
        "sbatch: error: invalid partition specified: x",
        step.read(1, "", "sbatch: error: invalid partition specified: x\n").failure());
    assertEquals("sbatch gave no job id: hello", step.read(0, "hello\n", "").failure());
  }

  @Test
  void slurmStates() {
    Map.of(
            "PENDING Reason=JobHeldUser",
            JobState.HELD,
            "COMPLETING Reason=NonZeroExitCode",
            JobState.RUNNING,
            "TIMEOUT Reason=TimeLimit",
            JobState.TIMED_OUT,
            "CANCELLED Reason=None",
            JobState.CANCELLED,
            "FAILED Reason=NonZeroExitCode",
            JobState.FAILED,
            "PREEMPTED Reason=None",
            JobState.FAILED,
            "COMPLETED Reason=None",
            JobState.COMPLETED)
        .forEach(
            (text, state) ->
                assertEquals(
                    state,
                    Launches.status(SLURM, "   JobState=" + text + " Dependency=(null)\n").state(),
                    text));
    assertEquals(
        new ParsedOutput(
            "123",
            JobState.QUEUED,
            "ReqNodeNotAvail,_UnavailableNodes:n1",
            "",
            List.of("/a b/out")),
        Launches.status(
            SLURM,
            "   JobState=PENDING Reason=ReqNodeNotAvail,_UnavailableNodes:n1 Dependency=(null)\n   StdOut=/a b/out\n"));
    Step step = new LaunchCommands(SLURM, Map.of()).statusStep("123").orElseThrow();
    assertEquals(
        new ParsedOutput("123", JobState.UNKNOWN, "", "", List.of()),
        step.read(1, "", "slurm_load_jobs error: Invalid job id specified\n"));
    assertTrue(
        step.read(1, "", "Unable to contact slurm controller\n").failure().contains("controller"));
  }

  @Test
  void pbsAndLsfStates() {
    Map.of(
            "Q",
            JobState.QUEUED,
            "W",
            JobState.QUEUED,
            "H",
            JobState.HELD,
            "E\n    Exit_status = 1",
            JobState.RUNNING,
            "F\n    Exit_status = 0",
            JobState.COMPLETED,
            "C\n    exit_status = 2",
            JobState.FAILED,
            "F\n    Exit_status = -29",
            JobState.TIMED_OUT,
            "F\n    Exit_status = 271",
            JobState.CANCELLED)
        .forEach(
            (text, state) ->
                assertEquals(
                    state,
                    Launches.status(PBS, "Job Id: 123.head\n    job_state = " + text + "\n")
                        .state(),
                    text));
    Map.of(
            "PEND",
            JobState.QUEUED,
            "PSUSP",
            JobState.HELD,
            "RUN",
            JobState.RUNNING,
            "DONE",
            JobState.COMPLETED,
            "EXIT",
            JobState.FAILED)
        .forEach(
            (text, state) ->
                assertEquals(
                    state,
                    Launches.status(LSF, "JOBID USER STAT QUEUE\n123 ann " + text + " normal\n")
                        .state(),
                    text));
    assertEquals(
        JobState.TIMED_OUT,
        Launches.status(
                LSF,
                "123 ann EXIT normal\nMon Jan  1 10:00:00: Completed <exit>; TERM_RUNLIMIT: job killed\n")
            .state());
  }

  @Test
  void gridEngineStates() {
    Map.of(
            "    123 0.5 rankline ann qw 01/01/2026",
            JobState.QUEUED,
            "    123 0.5 rankline ann hqw 01/01/2026",
            JobState.HELD,
            "    123 0.5 rankline ann r 01/01/2026",
            JobState.RUNNING,
            "   1234 0.5 rankline ann r 01/01/2026",
            JobState.UNKNOWN,
            "failed       0    \nexit_status  0   ",
            JobState.COMPLETED,
            "failed       0\nexit_status  3",
            JobState.FAILED,
            "failed       37  : qmaster enforced h_rt, h_cpu, or h_vmem limit\nexit_status  137 (Killed)",
            JobState.TIMED_OUT)
        .forEach(
            (text, state) ->
                assertEquals(
                    state, Launches.status(Definitions.ours("gridengine"), text).state(), text));
  }

  @Test
  void ranksAreSpreadOverTheHostsThatExist() {
    assertTrue(Launches.script(Launches.submit(SLURM, Map.of())).contains("#SBATCH --nodes=1-2"));
    assertTrue(
        Launches.script(Launches.submit(PBS, Map.of()))
            .contains("#PBS -l select=2:ncpus=1:mpiprocs=1"));
    LaunchCommands control = new LaunchCommands(PBS, Map.of());
    control.startUpSteps().get(0).read(0, "Queue: long-run\n    queue_type = Execution\n", "");
    control.startUpSteps().get(1).read(0, "n1\n     Mom = n1\n", "");
    assertEquals(List.of("long-run"), control.choices("queue"));
    assertTrue(
        Launches.script(control.submission(Launches.request(new Placement(2, "", 0))))
            .contains("#PBS -l select=1:ncpus=2:mpiprocs=2"));
  }

  @Test
  void directivesQuoteOrRefuse() {
    List<String> script =
        Launches.script(Launches.submit(SLURM, Map.of("account", "a \"b\" $(c)")));
    assertTrue(script.contains("#SBATCH --account=\"a \\\"b\\\" $(c)\""), script.toString());
    assertEquals(script.indexOf("#SBATCH --time=00:30:00") + 1, script.indexOf("module load mpi"));
    assertTrue(
        assertThrows(
                IllegalArgumentException.class,
                () -> Launches.submit(SLURM, Map.of("account", "a\nb")))
            .getMessage()
            .contains("line break"));
    assertTrue(
        assertThrows(
                IllegalArgumentException.class,
                () -> new LaunchCommands(SLURM, Map.of("acount", "a")))
            .getMessage()
            .contains("queue, account"));
  }
}
