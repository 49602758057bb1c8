package org.rankline.cli.record;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.rankline.bench.file.ResultFile;
import org.rankline.cli.CommandResult;

/** Which launcher starts the ranks, with which options, and whether {@code check} foresees it. */
@Timeout(180)
@Execution(ExecutionMode.CONCURRENT)
class LaunchersTest {
  private final Map<String, String> environment = new HashMap<>(System.getenv());
  @TempDir Path folder;

  @BeforeEach
  void useOwnFolders() {
    for (String kind : List.of("CONFIG", "STATE", "DATA")) {
      environment.put("XDG_" + kind + "_HOME", folder.resolve(kind).toString());
    }
    environment.put("XDG_CACHE_HOME", Recordings.CACHE.toString());
    environment.put("OMPI_MCA_orte_tmpdir_base", folder.toString());
    environment.remove("OMPI_MCA_rmaps_base_oversubscribe");
  }

  /** JUnit would print a warning for each link that it removes. */
  @AfterEach
  void removeLinks() throws IOException {
    try (Stream<Path> links = Files.walk(folder).filter(Files::isSymbolicLink)) {
      for (Path link : links.toList()) {
        Files.delete(link);
      }
    }
  }

  @Test
  void siteWithOnlySrunAndCcRunsTheBenchmark() throws IOException {
    need("SLURM_CONF");
    Path bin = pathWithoutMpi();
    Files.delete(bin.resolve("cc"));
    script(bin.resolve("cc"), "exec /usr/bin/mpicc.mpich \"$@\"");
    assertEquals(0, run("check", "--target", "slurm").status());
    Path result = folder.resolve("r.json");
    CommandResult said =
        run("bench", "-n", 2, "-o", result, "--sizes", 8, "--cases", 2, "--target", "slurm");
    assertEquals(0, said.status(), said.err());
    assertEquals(2, ResultFile.read(result).run().orElseThrow().hosts().size());
  }

  @Test
  void checkFindsALauncherThatIsMissing() throws IOException {
    need("SGE_ROOT");
    assertEquals(0, run("check", "--target", "gridengine").status());
    assertEquals(1, run("check", "--target", "slurm", "--set", "rankline.launcher=lost").status());
    pathWithoutMpi();
    CommandResult said = run("check", "--target", "gridengine", "--mpicc", "/usr/bin/mpicc.mpich");
    assertEquals(1, said.status(), said.toString());
    assertTrue(said.out().contains("mpiexec"), said.out());
  }

  @Test
  void checkAsksTheSchedulerWhetherItWouldTakeTheJob() {
    need("SGE_ROOT");
    for (String target : List.of("slurm", "slurm-interactive", "gridengine")) {
      String queue = target.equals("gridengine") ? "all.q" : "long-run";
      CommandResult good = run("check", "--target", target, "--set", "queue=" + queue);
      assertEquals(0, good.status(), good.toString());
      assertEquals(1, run("check", "--target", target, "--set", "queue=nowhere").status(), target);
    }
    assertEquals(1, run("check", "--target", "slurm", "--hosts", 2).status());
  }

  @Test
  void namedLauncherStartsTheRanksOnTheNodesThatSlurmChooses() throws IOException {
    need("SLURM_CONF");
    String show =
        "echo \"task $SLURM_PROCID of step $SLURM_STEP_ID\"; cat $RANKLINE_JOB/batch-script";
    CommandResult said = record(2, show, "--target", "slurm", "--set", "rankline.launcher=srun");
    assertTrue(said.out().contains("task 1 of step 0"), said.toString());
    assertTrue(said.out().contains("--ntasks=2"), said.toString());
    assertFalse(said.out().contains("--nodes"), said.toString());
  }

  @Test
  void openMpiIsToldToOversubscribeOnlyWhereItMust() throws IOException {
    String show = "echo oversubscribe=$OMPI_MCA_rmaps_base_oversubscribe.";
    int tooMany = Runtime.getRuntime().availableProcessors() + 1;
    assertEquals(List.of("oversubscribe=."), record(1, show).out().lines().toList());
    assertEquals(tooMany, record(tooMany, show).out().split("oversubscribe=1", -1).length - 1);
    Path hosts = Files.writeString(folder.resolve("hosts"), "# Ours\nlocalhost slots=1\n");
    assertEquals(2, record(2, show, "--set", "hostfile=" + hosts).out().split("=1", -1).length - 1);
  }

  /** Makes the PATH one folder, with all of its commands but the MPIs' own. */
  private Path pathWithoutMpi() throws IOException {
    Path bin = Files.createDirectory(folder.resolve("bin"));
    for (String entry : environment.get("PATH").split(":")) {
      if (Files.isDirectory(Path.of(entry))) {
        try (Stream<Path> commands = Files.list(Path.of(entry))) {
          for (Path command : commands.toList()) {
            Path link = bin.resolve(command.getFileName());
            if (!command.getFileName().toString().startsWith("mpi")
                && !Files.isSymbolicLink(link)) {
              Files.createSymbolicLink(link, command);
            }
          }
        }
      }
    }
    environment.put("PATH", bin.toString());
    return bin;
  }

  private static void script(Path file, String text) throws IOException {
    assertTrue(Files.writeString(file, "#!/bin/sh\n" + text + "\n").toFile().setExecutable(true));
  }

  private CommandResult record(int ranks, String script, Object... flags) {
    List<Object> words = new ArrayList<>(List.of("record", "-n", ranks));
    words.addAll(List.of("-o", folder.resolve("t.clog2")));
    words.addAll(List.of(flags));
    words.addAll(List.of("--", "/bin/sh", "-c", script));
    return run(words.toArray());
  }

  private void need(String variable) {
    boolean present =
        environment.containsKey("RANKLINE_TESTBED") && environment.containsKey(variable);
    assertTrue(present || !"true".equals(environment.get("CI")), "CI needs " + variable);
    assumeTrue(present, "needs the servers of releng/test --cluster");
  }

  private CommandResult run(Object... words) {
    return CommandResult.by(environment, words);
  }
}
