package org.rankline.bench.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankline.bench.Row;
import org.rankline.bench.kernel.KernelJar;
import org.rankline.core.Progress;
import org.rankline.launch.definition.Definitions;
import org.rankline.launch.definition.request.Placement;
import org.rankline.launch.job.Program;
import org.rankline.launch.job.Site;
import org.rankline.launch.job.Target;
import org.rankline.launch.toolchain.NativeLibrary;
import org.rankline.launch.toolchain.Toolchain;

/**
 * Every pattern on the real MPIs, several to a job. The kernel fails unless its payload arrives.
 */
@Timeout(180)
@Execution(ExecutionMode.CONCURRENT)
class PatternsTest implements Progress {
  private static final String PAIRED = "pingpong,stream,bidirectional,pairs,bisection,";
  private static final String ANY = "ring,broadcast,allreduce,alltoall";

  private final Map<String, String> environment = new HashMap<>(System.getenv());
  private final List<Row> rows = new ArrayList<>();
  private String shim = "";
  private KernelOutput output;
  private String printed;
  @TempDir Path folder;

  /** The messages that all ranks send in an iteration are counted here from the manual's table. */
  @ParameterizedTest
  @CsvSource({
    "openmpi, bindings, 2, '" + PAIRED + ANY + "', 2 64 128 64 128 4 1 2 2",
    "openmpi, native, 2, '" + PAIRED + ANY + "', 2 64 128 64 128 4 1 2 2",
    "mpich, native, 2, '" + PAIRED + ANY + "', 2 64 128 64 128 4 1 2 2",
    "openmpi, bindings, 3, '" + ANY + "', 6 2 3 6",
    "openmpi, native, 4, 'pairs,bisection," + ANY + "', 128 256 8 3 4 12"
  })
  void patternsDeliverAndCountTheirBytes(
      String mpi, String transport, int ranks, String patterns, String messages)
      throws IOException {
    assertEquals(0, run(mpi, transport, ranks, patterns), printed);
    assertEquals(transport, output.transport());
    assertEquals(ranks, output.cores().size());
    output.cores().forEach(cores -> assertTrue(cores.matches("\\d[-,\\d]*"), cores));
    List<Long> expected = new ArrayList<>();
    for (String count : messages.split(" ")) {
      for (long bytes : List.of(0L, 12L, 49_152L)) {
        expected.add(bytes * Long.parseLong(count));
      }
    }
    assertEquals(expected, rows.stream().map(row -> row.bytesMoved() * ranks).toList());
    rows.forEach(row -> assertTrue(row.aggregate().time().min() > 0));
  }

  @Test
  void lastByteThatIsLostFailsTheRun() throws IOException {
    shim =
        KernelJar.shimSources()
            .get("shim.c")
            .replace("MPI_Isend(AT(buffer), bytes", "MPI_Isend(AT(buffer), bytes - (bytes == 12)");
    assertNotEquals(0, run("openmpi", "native", 2, "stream"), printed);
    assertTrue(output.error().contains("damaged data from rank 0, at byte 11 of 12"), printed);
    assertTrue(output.damagedData(), printed);
  }

  /**
   * The shim refuses two calls in a row, and the barrier between them takes a tenth of a second.
   */
  @Test
  void untimedBarrierFollowsEachCollectiveCall() throws IOException {
    String watch =
        """
        #include <time.h>
        static int pending;
        static int overlaps(int bytes) { return bytes == 12 && pending++; }
        static int slowBarrier(void) {
          nanosleep(&(struct timespec){0, pending ? 100000000 : 0}, NULL);
          pending = 0;
          return MPI_Barrier(MPI_COMM_WORLD);
        }
        """;
    shim =
        KernelJar.shimSources()
            .get("shim.c")
            .replace("return MPI_Barrier(MPI_COMM_WORLD)", "return slowBarrier()")
            .replaceAll("return (MPI_Bcast|MPI_Alltoall)", "return overlaps(bytes) ? 1 : $1")
            .replace("return MPI_Allreduce", "return overlaps(4 * ints) ? 1 : MPI_Allreduce")
            .replace("#define JAVA", watch + "#define JAVA");
    assertEquals(0, run("openmpi", "native", 2, "broadcast,allreduce,alltoall"), printed);
    assertEquals(9, rows.size());
    // The root of a small broadcast waits for nobody, however busy the machine is.
    double[] root = rows.get(1).seconds()[0];
    assertTrue(Math.min(root[0], root[1]) < 0.1, printed);
  }

  @Override
  public boolean isCancelled() {
    return false;
  }

  private int run(String mpi, String transport, int ranks, String patterns) throws IOException {
    // The cache stays, as it holds mpi.jar.
    for (String kind : List.of("CONFIG", "STATE", "DATA")) {
      environment.put("XDG_" + kind + "_HOME", folder.resolve(kind).toString());
    }
    Target target =
        new Target(
            new Definitions(environment).get(mpi),
            Map.of(),
            new Placement(ranks, "", 0),
            "",
            "",
            List.of(),
            Map.of(),
            "");
    BenchmarkRequest request =
        new BenchmarkRequest(
            new Settings(Pattern.RING, ranks, Sizes.parse("0:2"), 3, 2),
            target,
            transport,
            "",
            "",
            "");
    try (Site site = Site.open(target, environment, (prompt, secret) -> Optional.empty(), this)) {
      Toolchain tools = Toolchain.probe(site, request.overrides(), this);
      Program program = KernelProgram.stage(request, site, tools, this);
      List<String> words = new ArrayList<>(List.of(program.launcher(), "-n", "" + ranks, "env"));
      words.addAll(program.words());
      // Of two arguments with one name, the later counts.
      words.addAll(List.of("pattern=" + patterns, "sizes=0,12,49152"));
      if (!shim.isEmpty()) {
        words.add(
            "library="
                + NativeLibrary.build(site, tools, "lossy-shim", Map.of("shim.c", shim), this));
      }
      return launch(words, program, ranks);
    }
  }

  private int launch(List<String> words, Program program, int ranks) throws IOException {
    Path log = folder.resolve("log");
    ProcessBuilder builder =
        new ProcessBuilder(words).redirectErrorStream(true).redirectOutput(log.toFile());
    builder.environment().putAll(program.environment());
    for (String flag :
        List.of("ALLOW_RUN_AS_ROOT", "ALLOW_RUN_AS_ROOT_CONFIRM", "MCA_rmaps_base_oversubscribe")) {
      builder.environment().put("OMPI_" + flag, "1");
    }
    // Open MPI's launchers race to make and remove a session folder that they share.
    builder.environment().put("OMPI_MCA_orte_tmpdir_base", folder.toString());
    Process launcher = builder.start();
    try {
      launcher.waitFor();
    } catch (InterruptedException e) {
      launcher.destroy();
      throw new IOException(e);
    }
    printed = Files.readString(log);
    output = new KernelOutput(ranks, 2, rows::add);
    printed.lines().forEach(output::accept);
    return launcher.exitValue();
  }
}
