package org.rankline.launch.definition.command;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankline.launch.definition.Definition;
import org.rankline.launch.definition.Definitions;
import org.rankline.launch.definition.Launches;
import org.rankline.launch.definition.request.Placement;
import org.rankline.launch.definition.step.Submission;

/** What the shipped definitions ask a scheduler and a launcher for. */
class PlacementTest {
  private static final Placement OPEN = new Placement(64, "", 0);

  private static String request(LaunchCommands control, Placement placement, boolean spread) {
    Submission submission = control.submission(Launches.request(placement, spread));
    return String.join(" ", submission.step().words()) + submission.files().values();
  }

  private static LaunchCommands control(String id, Map<String, String> values) {
    return new LaunchCommands(Definitions.ours(id), values);
  }

  @ParameterizedTest
  @CsvSource({"slurm,--nodes", "slurm-interactive,--nodes", "pbs,scatter", "lsf,ptile"})
  void onlyABenchmarkOrTheUserSpreadsRanks(String id, String spreading) {
    LaunchCommands control = control(id, Map.of());
    assertFalse(request(control, OPEN, false).contains(spreading));
    assertTrue(request(control, OPEN, true).contains(spreading));
    assertTrue(request(control, new Placement(64, "4", 0), false).contains(spreading));
  }

  @Test
  void programIsNotFittedToTheHostsThatPbsLists() {
    LaunchCommands control = control("pbs", Map.of());
    control.startUpSteps().get(1).read(0, "n1\n     Mom = n1\nn2\n     Mom = n2\n", "");
    assertTrue(request(control, OPEN, false).contains("select=64:ncpus=1:mpiprocs=1"));
  }

  @Test
  void programTakesAnyParallelEnvironment() {
    LaunchCommands control = control("gridengine", Map.of());
    control.startUpSteps().get(1).read(0, "environment rr\nspreading rr\n", "");
    assertTrue(request(control, OPEN, true).contains("-pe rr 64"));
    assertTrue(request(control, OPEN, false).contains("-pe * 64"));
  }

  @ParameterizedTest
  @CsvSource({"2,'',false", "3,'',true", "8,'a,b',false"})
  void openMpiOversubscribesOnlyPastItsSlots(int ranks, String hosts, boolean expected) {
    String command = request(control("openmpi", Map.of()), new Placement(ranks, hosts, 0), false);
    assertEquals(expected, command.contains("--oversubscribe"), command);
  }

  @ParameterizedTest
  @CsvSource({"none,true", "cray_shasta,false"})
  void srunKeepsTheProcessManagerOfACray(String sites, boolean overridden) {
    for (String id : List.of("slurm", "slurm-interactive")) {
      LaunchCommands control = control(id, Map.of(Definition.LAUNCHER, "srun"));
      control.startUpSteps().get(1).read(0, "MpiDefault              = " + sites + "\n", "");
      assertEquals(overridden, request(control, OPEN, false).contains("pmix"), id);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "slurm-interactive,rankline.launcher,mpirun",
    "openmpi,rankline.launcher,srun",
    "slurm,mpiNumberOfProcesses,8"
  })
  void valueThatWouldBeIgnoredIsRefused(String id, String name, String value) {
    LaunchCommands control = control(id, Map.of(name, value));
    assertThrows(IllegalArgumentException.class, () -> control.refuseIgnored(OPEN));
  }

  @ParameterizedTest
  @CsvSource({"long-run,false", "lung-run,true", "short@other,false"})
  void queueHasToBeOneThatPbsLists(String queue, boolean unknown) {
    LaunchCommands control = control("pbs", Map.of("queue", queue));
    control.startUpSteps().get(0).read(0, "Queue: long-run\n", "");
    DryRun run = new DryRun(control, Launches.request(OPEN));
    assertEquals(Optional.empty(), run.trial());
    assertEquals(unknown, run.unknownQueue().isPresent());
  }
}
