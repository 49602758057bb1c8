package org.rankline.cli.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.rankline.bench.Result;
import org.rankline.bench.Row;
import org.rankline.bench.RunInfo;
import org.rankline.bench.file.ResultFile;
import org.rankline.cli.CommandResult;
import org.rankline.cli.record.Recordings;

/** {@code bench}, {@code check} and {@code jobs} on real MPIs, schedulers and ssh. */
@Timeout(180)
@Execution(ExecutionMode.CONCURRENT)
class TargetsTest {
  private static final Path PTP =
      Path.of(System.getProperty("rankline.root"), "../shared/ptp/public/configs");

  private final Map<String, String> environment = new HashMap<>(System.getenv());
  @TempDir Path folder;
  private Path file;

  /** The cache has no mpi.jar, so Open MPI is one without Java. All share the shims in it. */
  @BeforeEach
  void useOwnFolders() {
    for (String kind : List.of("CONFIG", "STATE", "DATA")) {
      environment.put("XDG_" + kind + "_HOME", folder.resolve(kind).toString());
    }
    environment.put("XDG_CACHE_HOME", Recordings.CACHE.toString());
    // Open MPI's launchers race to make and remove a session folder that they share.
    environment.put("OMPI_MCA_orte_tmpdir_base", folder.toString());
    file = folder.resolve("r.json");
  }

  @Test
  void openMpiWithItsJarUsesTheBindingsUnlessTold() throws IOException {
    environment.compute("XDG_CACHE_HOME", (name, value) -> System.getenv(name));
    assertEquals("bindings", measured().transport());
    assertEquals("native", measured("--transport", "native").transport());
  }

  @Test
  void shimIsBuiltOnceAlsoWhenTwoRunsRace() throws IOException {
    useEmptyCache();
    Path calls = folder.resolve("calls");
    Path mpicc =
        script(
            "my cc $(x)",
            "case $* in *-shared*) echo >>'"
                + calls
                + "'; sleep 1;; esac\nexec mpicc.openmpi \"$@\"");
    CompletableFuture<CommandResult> other =
        CompletableFuture.supplyAsync(
            () ->
                run(
                    "bench",
                    "-n",
                    2,
                    "-o",
                    folder.resolve("other.json"),
                    "--sizes",
                    8,
                    "--mpicc",
                    mpicc));
    RunInfo info = measured("--mpicc", mpicc);
    assertEquals(0, other.join().status(), other.join().err());
    assertEquals("native", info.transport());
    assertTrue(info.mpi().startsWith("Open MPI "), info.mpi());
    long builds = Files.size(calls);
    measured("--mpicc", mpicc);
    assertEquals(builds, Files.size(calls));
    try (Stream<Path> files =
        Files.walk(folder).filter(path -> path.toString().contains("librankline"))) {
      assertEquals(
          List.of("librankline-shim.so"),
          files.map(path -> path.getFileName().toString()).toList());
    }
  }

  @Test
  void mpichRunsWithItsOwnLauncherAndCompiler() throws IOException {
    need(Files.exists(Path.of("/usr/bin/mpicc.mpich")), "MPICH");
    RunInfo info = measured("--target", "mpich");
    assertTrue(info.mpi().startsWith("MPICH "), info.mpi());
    assertEquals("native", info.transport());
    assertRefused(1, "belongs to MPICH", "--mpicc", "mpicc.mpich");
    assertRefused(1, "has no Java bindings", "--target", "mpich", "--transport", "bindings");
  }

  @Test
  void worldsOfOneRankAreAnError() throws IOException {
    need(Files.exists(Path.of("/usr/bin/mpicc.mpich")), "MPICH");
    script(
        "mpiexec",
        "[ $1 != --version ] || exec mpiexec.mpich $1\nexec mpirun.openmpi --allow-run-as-root --oversubscribe \"$@\"");
    environment.put("PATH", folder + ":" + environment.get("PATH"));
    assertRefused(1, "a world of 1 instead of 2 ranks", "--target", "mpich");
  }

  @Test
  void slurmRunsABatchJob() throws IOException {
    needTestbed();
    RunInfo info = measured("--target", "slurm");
    assertTrue(info.origin().jobId().matches("\\d+"), info.toString());
    assertTrue(info.origin().target().contains("Slurm"), info.toString());
    assertTrue(info.warnings().get(0).contains("not of the network"), info.toString());
  }

  @Test
  void slurmRunsInteractively() throws IOException {
    needTestbed();
    assertEquals("native", measured("--target", "slurm-interactive").transport());
  }

  @Test
  void gridEngineRunsABatchJob() throws IOException {
    need(
        environment.containsKey("RANKLINE_TESTBED") && environment.containsKey("SGE_ROOT"),
        "Grid Engine");
    assertTrue(measured("--target", "gridengine").origin().jobId().matches("\\d+"));
  }

  @Test
  void slurmIsReachedOverSsh() throws IOException {
    needTestbed();
    RunInfo info = measured(overSsh("--target", "slurm"));
    assertEquals(environment.get("TESTBED_SSH_HOST"), info.origin().sshHost());
  }

  @Test
  void genericOpenMpiFileOfPtpRunsUnchanged() throws IOException {
    need(Files.isDirectory(PTP), PTP.toString());
    assertEquals(
        "Generic Open MPI Interactive",
        measured("--target", PTP.resolve("openmpi-generic-interactive.xml")).origin().target());
  }

  @Test
  void genericSlurmFileOfPtpRunsWithItsRepairsNamed() throws IOException {
    needTestbed();
    need(Files.isDirectory(PTP), PTP.toString());
    List<String> repairs =
        measured("--target", PTP.resolve("slurm-generic-batch.xml")).origin().repairs();
    assertTrue(repairs.toString().contains("--chdir"), repairs.toString());
  }

  @Test
  void targetWithoutJavaGetsARuntimeOnlyWhenAllowed() throws IOException {
    needTestbed();
    script("java", "exit 127");
    Object[] bare = overSsh("--setup", "unset JAVA_HOME; PATH=" + folder + ":$PATH");
    Path copied = Path.of(environment.get("RANKLINE_TESTBED"), "sshd/home/.cache/rankline/java");
    try {
      assertRefused(1, "--copy-java", bare);
      assertFalse(Files.exists(copied));
      assertEquals(System.getProperty("java.version"), measured(join(bare, "--copy-java")).java());
      CommandResult check = run(join(new Object[] {"check"}, bare));
      assertTrue(check.out().contains(copied.toString()), check.toString());
    } finally {
      if (Files.exists(copied)) {
        try (Stream<Path> files = Files.walk(copied)) {
          files.sorted(Comparator.reverseOrder()).forEach(path -> path.toFile().delete());
        }
      }
    }
  }

  @Test
  void jobThatWasLeftIsAttachedToWithEveryRow() throws IOException {
    needTestbed();
    String id = leave(overSsh("--target", "slurm"));
    CommandResult attached = run("jobs", "--attach", id);
    assertEquals(0, attached.status(), attached.err());
    assertEquals(id, saved().origin().jobId());
    assertEquals(run("report", file).out(), attached.out());
    assertEquals("", run("jobs").out());
  }

  @Test
  void queuedJobIsCancelledInTheScheduler() throws IOException, InterruptedException {
    needTestbed();
    String id = leave("--target", "slurm", "--setup", "export SBATCH_PARTITION=closed");
    CommandResult cancelled = run("jobs", "--cancel", id);
    assertEquals(0, cancelled.status(), cancelled.err());
    Process squeue = new ProcessBuilder("squeue", "-h", "-t", "all", "-o", "%T", "-j", id).start();
    assertEquals("CANCELLED", squeue.inputReader().readLine());
    assertEquals(0, squeue.waitFor());
    assertFalse(Files.exists(file));
    assertEquals(1, run("jobs", "--attach", id).status());
  }

  @Test
  void forgottenJobIsNoLongerListed() throws IOException, InterruptedException {
    needTestbed();
    String id = leave("--target", "slurm", "--setup", "export SBATCH_PARTITION=closed");
    assertEquals(0, run("jobs", "--forget", id).status());
    assertEquals("", run("jobs").out());
    assertEquals(0, new ProcessBuilder("scancel", id).start().waitFor());
  }

  @Test
  void rejectedSubmissionShowsTheSchedulersWords() {
    needTestbed();
    assertRefused(
        1, "invalid partition", "--target", "slurm", "--setup", "export SBATCH_PARTITION=none");
  }

  @Test
  void checkSaysWhatIsThereAndWhatToDo() {
    useEmptyCache();
    CommandResult good = run("check");
    assertEquals(0, good.status(), good.toString());
    assertEquals(
        List.of("Connection", "Scheduler", "Java", "MPI", "Bindings"),
        good.out().lines().map(line -> line.split(" +")[1]).toList());
    CommandResult bad = run("check", "--target", "lsf", "--java", "/no/java", "--mpicc", "no-cc");
    assertEquals(1, bad.status());
    for (String words :
        List.of("needs bsub", "not found at /no/java", "no-cc was not found", "(--mpicc)")) {
      assertTrue(bad.out().contains(words), bad.toString());
    }
    assertFalse(Files.exists(folder.resolve("CACHE/rankline/native")));
  }

  @Test
  void mistypedFlagsAreBadUsage() throws IOException {
    Path list = Files.writeString(folder.resolve("hosts"), "localhost\n");
    assertRefused(2, "--set hostfile=", "--hosts", list);
    assertRefused(2, "choose from: openmpi", "--target", "slrum");
    assertRefused(2, "nonsense", "--target", "slurm", "--set", "nonsense=1");
    assertRefused(2, "bindings, native", "--transport", "ffm");
    assertRefused(2, "--per-host", "--per-host", 0);
  }

  private void useEmptyCache() {
    environment.put("XDG_CACHE_HOME", folder.resolve("CACHE").toString());
  }

  private String leave(Object... flags) {
    CommandResult left = bench(join(flags, "--detach"));
    assertEquals(0, left.status(), left.err());
    assertFalse(Files.exists(file));
    List<String> listed = run("jobs").out().lines().toList();
    assertEquals(2, listed.size(), listed.toString());
    return listed.get(1).split(" ")[0];
  }

  private RunInfo measured(Object... flags) throws IOException {
    CommandResult said = bench(flags);
    assertEquals(0, said.status(), said.err());
    return saved();
  }

  private RunInfo saved() throws IOException {
    Result result = ResultFile.read(file);
    List<Row> rows = result.reports().get(0).rows();
    assertEquals(List.of(8L, 16L, 32L), rows.stream().map(Row::bytes).toList());
    for (double[] rank : rows.get(0).seconds()) {
      assertTrue(rank[0] > 1e-8 && rank[0] < 10, "no round trip takes " + rank[0] + " s");
    }
    RunInfo info = result.run().orElseThrow();
    assertEquals(RunInfo.Status.FINISHED, info.status());
    assertEquals(2, info.hosts().stream().filter(host -> !host.isEmpty()).count());
    return info;
  }

  private void assertRefused(int status, String message, Object... flags) {
    CommandResult said = bench(flags);
    assertEquals(status, said.status(), said.err());
    assertTrue(said.err().contains(message), said.err());
    assertEquals("", said.out());
  }

  private Path script(String name, String text) throws IOException {
    Path script = Files.writeString(folder.resolve(name), "#!/bin/sh\n" + text + "\n");
    assertTrue(script.toFile().setExecutable(true));
    return script;
  }

  private Object[] overSsh(Object... flags) {
    return join(
        flags,
        "--env",
        "OMPI_MCA_orte_tmpdir_base=" + folder,
        "--ssh",
        environment.get("TESTBED_SSH_HOST"),
        "--ssh-config",
        environment.get("TESTBED_SSH_CONFIG"));
  }

  private void needTestbed() {
    need(environment.containsKey("RANKLINE_TESTBED"), "the servers of releng/test --cluster");
  }

  private void need(boolean present, String what) {
    if ("true".equals(environment.get("CI"))) {
      assertTrue(present, "CI needs " + what);
    }
    assumeTrue(present, "needs " + what);
  }

  private CommandResult bench(Object... flags) {
    return run(
        join(
            new Object[] {
              "bench", "-n", 2, "-o", file, "--sizes", "8:32", "--cases", 2, "--iterations", 3
            },
            flags));
  }

  private static Object[] join(Object[] first, Object... rest) {
    return Stream.concat(Stream.of(first), Stream.of(rest)).toArray();
  }

  private CommandResult run(Object... args) {
    return CommandResult.by(environment, args);
  }
}
