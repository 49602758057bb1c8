package org.rankline.cli.record;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankline.cli.CommandResult;

/** {@code record} on real MPIs. What is expected is worked out from the programs' sources. */
@Timeout(180)
@Execution(ExecutionMode.CONCURRENT)
class RecordCommandTest {
  private static final Path PROGRAMS =
      Path.of(System.getProperty("rankline.root"), "../shared/traces/programs").toAbsolutePath();
  private static final String DEADLOCK =
      """
      #include <mpi.h>
      #include <stdio.h>
      int main(int argc, char **argv) {
        int me, x;
        MPI_Request request;
        MPI_Init(&argc, &argv);
        MPI_Comm_rank(MPI_COMM_WORLD, &me);
        MPI_Bcast(&x, 1, MPI_INT, 1, MPI_COMM_WORLD);
        if (me == 1) MPI_Irecv(&x, 1, MPI_INT, 0, 6, MPI_COMM_WORLD, &request);
        puts("stuck");
        fflush(stdout);
        if (me == 0) MPI_Recv(&x, 1, MPI_INT, 1, 5, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        else MPI_Wait(&request, MPI_STATUS_IGNORE);
        return MPI_Finalize();
      }
      """;

  @TempDir Path folder;

  /** A row of {@code dump}. */
  private record Row(
      String kind,
      String name,
      int rank,
      int thread,
      String peer,
      String tag,
      String bytes,
      String info) {
    String message() {
      return rank + ">" + peer + " tag " + tag + " " + bytes;
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "mpich"})
  void ring(String mpi) throws Exception {
    assertRing(recorded(mpi, "ring", 4));
  }

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "mpich", "job"})
  void theCacheMayHaveABlankInItsPath(String how) throws Exception {
    boolean job = how.equals("job");
    Path ring = compile(job ? "openmpi" : how, PROGRAMS.resolve("ring.c"));
    Path cache = Files.createSymbolicLink(folder.resolve("my cache"), Recordings.CACHE);
    Path trace = folder.resolve("ring.rankline");
    ProcessBuilder builder =
        job
            ? Recordings.launcher(folder, "record", "-o", trace, "-n", 4, "--", ring)
            : Recordings.launcher(
                folder, "record", "-o", trace, "--", "mpiexec." + how, "-n", 4, ring);
    builder.environment().put("XDG_CACHE_HOME", cache.toString());
    CommandResult said = Recordings.finish(builder, folder);
    assertEquals(0, said.status(), said.err());
    assertRing(rows(trace));
  }

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "mpich"})
  void halo(String mpi) throws Exception {
    List<Row> rows = recorded(mpi, "halo16", 16);
    assertCounts(
        rows,
        Map.of(
            "MPI_Isend",
            768,
            "MPI_Irecv",
            768,
            "MPI_Waitall",
            192,
            "MPI_Allreduce",
            64,
            "compute",
            192,
            "pack",
            192,
            "checkpoint",
            16));
    List<String> expected = new ArrayList<>();
    for (int i = 0; i < 16 * 12; i++) {
      int me = i % 16;
      int[] peers = {
        me / 4 * 4 + (me + 3) % 4, me / 4 * 4 + (me + 1) % 4, (me + 12) % 16, (me + 4) % 16
      };
      for (int d = 0; d < 4; d++) {
        expected.add(me + ">" + peers[d] + " tag " + d + " " + (d < 2 ? 2048 : 4096));
      }
    }
    assertMessages(expected, rows);
    // Each step posts four receives, then four sends; direction 0 meets the receive of direction 1.
    assertEquals("request=5", infos(rows, "MPI_Isend").get(0));
    assertEquals("completed=5,6,7,8", infos(rows, "MPI_Waitall").get(0));
    assertTrue(infos(rows, "message").contains("sendRequest=5 recvRequest=2"));
    assertEquals(Set.of("bytes=8"), Set.copyOf(infos(rows, "MPI_Allreduce")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "mpich"})
  void masterAndWorkers(String mpi) throws Exception {
    List<Row> rows = recorded(mpi, "master-worker", 5);
    assertCounts(rows, Map.of("MPI_Send", 88, "MPI_Recv", 88, "task", 40, "message", 88));
    assertEquals(
        IntStream.rangeClosed(-3, 40)
            .map(n -> Math.max(0, n))
            .mapToObj(n -> (100 + n) + " " + 16 * n)
            .toList(),
        rows.stream()
            .filter(row -> row.peer().equals("0"))
            .map(row -> row.tag() + " " + row.bytes())
            .sorted()
            .toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "mpich"})
  void subcommunicators(String mpi) throws Exception {
    List<Row> rows = recorded(mpi, "subcomms", 6);
    assertCounts(
        rows,
        Map.of(
            "MPI_Comm_split",
            6,
            "MPI_Comm_dup",
            6,
            "MPI_Comm_free",
            12,
            "MPI_Allreduce",
            24,
            "MPI_Isend",
            26));
    List<String> expected = new ArrayList<>(List.of("0>1 tag 7 11", "0>1 tag 7 22"));
    IntStream.range(0, 24).forEach(i -> expected.add(i % 6 + ">" + (i + 4) % 6 + " tag 7 100"));
    assertMessages(expected, rows);
  }

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "mpich"})
  void threads(String mpi) throws Exception {
    List<Row> rows = recorded(mpi, "threads", 2);
    assertCounts(rows, Map.of("think", 30, "MPI_Send", 30, "MPI_Recv", 30, "MPI_Barrier", 2));
    List<String> expected = new ArrayList<>();
    for (int i = 0; i < 15; i++) {
      int tag = 1 + i % 3;
      expected.addAll(List.of("0>1 tag " + tag + " " + 64 * tag, "1>0 tag " + tag + " 8"));
    }
    assertMessages(expected, rows);
    assertEquals(8, rows.stream().map(row -> List.of(row.rank(), row.thread())).distinct().count());
  }

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "mpich"})
  void userStates(String mpi) throws Exception {
    List<Row> rows = recorded(mpi, "user-states", 2);
    assertCounts(rows, Map.of("time step", 6, "solve", 6, "kernel", 12, "mark", 12, "flags", 6));
    assertEquals("step=0 dt=0.125", infos(rows, "time step").get(0));
    assertEquals("method=gmres iterations=10", infos(rows, "solve").get(0));
    assertEquals("cells=5000000000 residual=0.5", infos(rows, "kernel").get(0));
    assertEquals("mask=beef00 address=1122334455667788", infos(rows, "flags").get(0));
  }

  @Test
  void terminatedDeadlockShowsWhoWaitsInWhat() throws Exception {
    Path program = compile("openmpi", Files.writeString(folder.resolve("deadlock.c"), DEADLOCK));
    Path trace = folder.resolve("deadlock.rankline");
    Process process =
        start("record", "-o", trace, "--", "mpirun.openmpi", "--oversubscribe", "-n", 2, program);
    try {
      assertEquals("stuck", process.inputReader().readLine());
      assertEquals("stuck", process.inputReader().readLine());
    } finally {
      process.toHandle().destroy();
    }
    assertNotEquals(0, process.waitFor());
    String said = Files.readString(folder.resolve("err"));
    assertTrue(said.contains("rank 0 in MPI_Recv (receive from rank 1 with tag 5)"), said);
    List<Row> rows = rows(trace);
    assertEquals(List.of("receive from rank 1 with tag 5"), infos(rows, "Ended in MPI_Recv"));
    assertEquals(
        List.of("pending: receive from rank 0 with tag 6"), infos(rows, "Ended in MPI_Wait"));
    assertEquals(List.of("root=1 bytes=4", "root=1 bytes=4"), infos(rows, "MPI_Bcast"));
  }

  @Test
  void inputOutputAndStatusPassThrough() throws Exception {
    Path trace = folder.resolve("script.rankline");
    Process process =
        start(
            "record",
            "-o",
            trace,
            "--",
            "sh",
            "-c",
            "cat; \"$0\"; exit 7",
            compile("mpich", PROGRAMS.resolve("user-states.c")));
    try (OutputStream input = process.getOutputStream()) {
      input.write("a $b\n".getBytes(StandardCharsets.UTF_8));
    }
    assertEquals(
        "a $b\n", new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8));
    assertEquals(7, process.waitFor());
    assertCounts(rows(trace), Map.of("MPI_Barrier", 3));
  }

  @Test
  void slurmOverSsh() throws Exception {
    String host = System.getenv("TESTBED_SSH_HOST");
    Recordings.need(host != null, "the testbed");
    Path trace = folder.resolve("slurm.rankline");
    CommandResult said =
        run(
            "record",
            "-o",
            trace,
            "--target",
            "slurm",
            "-n",
            4,
            "--ssh",
            host,
            "--ssh-config",
            System.getenv("TESTBED_SSH_CONFIG"),
            "--env",
            "XDG_CACHE_HOME=" + Recordings.CACHE,
            "--env",
            "OMPI_MCA_orte_tmpdir_base=" + folder,
            "--directory",
            folder,
            "--",
            compile("openmpi", PROGRAMS.resolve("ring.c")));
    assertEquals(0, said.status(), said.toString());
    assertRing(rows(trace));
  }

  @Test
  void mistakesAreNamed() {
    Recordings.prepare(folder, "openmpi");
    Path trace = folder.resolve("none.rankline");
    assertSays(2, "needs -n", "record", "-o", trace, "--target", "slurm", "--", "true");
    assertSays(2, "only the program", "record", "-o", trace, "-n", 2, "--", "mpirun", "true");
    assertSays(1, "folder does not exist", "record", "-o", trace.resolve("x"), "--", "true");
    assertSays(1, "command not found", "record", "-o", trace, "--", folder.resolve("missing"));
    assertSays(
        1,
        "another MPI",
        "record",
        "-o",
        trace,
        "--mpicc",
        "mpicc.mpich",
        "--",
        "mpirun.openmpi",
        "true");
    assertSays(2, "no size", "record", "-o", trace, "--limit", "-5M", "--", "true");
    assertSays(2, "not go with --merge", "record", "-o", trace, "--merge", folder, "-n", 2);
    assertSays(1, "no folder with ranks", "record", "-o", trace, "--merge", folder);
    assertSays(1, "Nothing was recorded", "record", "-o", trace, "--", "true");
    assertFalse(Files.exists(trace));
  }

  private void assertSays(int status, String words, Object... arguments) {
    CommandResult said = run(arguments);
    assertEquals(status, said.status(), said.err());
    assertTrue(said.err().contains(words), said.err());
  }

  private static void assertRing(List<Row> rows) {
    assertCounts(rows, Map.of("MPI_Send", 40, "MPI_Recv", 40, "MPI_Barrier", 4));
    assertMessages(
        IntStream.range(0, 40)
            .mapToObj(i -> i % 4 + ">" + (i + 1) % 4 + " tag " + i / 4 + " 1024")
            .toList(),
        rows);
  }

  private static void assertCounts(List<Row> rows, Map<String, Integer> expected) {
    expected.forEach((name, count) -> assertEquals(count, infos(rows, name).size(), name));
  }

  private static void assertMessages(List<String> expected, List<Row> rows) {
    assertEquals(
        expected.stream().sorted().toList(),
        rows.stream()
            .filter(row -> row.kind().equals("arrow"))
            .map(Row::message)
            .sorted()
            .toList());
  }

  private static List<String> infos(List<Row> rows, String name) {
    return rows.stream().filter(row -> row.name().equals(name)).map(Row::info).toList();
  }

  private List<Row> recorded(String mpi, String name, int ranks) throws Exception {
    Path trace = folder.resolve(name + "." + mpi + ".rankline");
    List<Object> words = new ArrayList<>(List.of("record", "-o", trace, "--", "mpiexec." + mpi));
    if (mpi.equals("openmpi")) {
      words.add("--oversubscribe");
    }
    words.addAll(List.of("-n", ranks, compile(mpi, PROGRAMS.resolve(name + ".c"))));
    assertEquals(new CommandResult(0, "", "Wrote " + trace + "\n"), run(words.toArray()));
    return rows(trace);
  }

  private List<Row> rows(Path trace) {
    CommandResult said = run("dump", trace);
    assertEquals(0, said.status(), said.err());
    return said.out()
        .lines()
        .skip(1)
        .map(line -> line.split(",", 10))
        .map(
            f ->
                new Row(
                    f[0],
                    f[1],
                    Integer.parseInt(f[2]),
                    Integer.parseInt(f[3]),
                    f[6],
                    f[7],
                    f[8],
                    f[9].replace("\"", "")))
        .toList();
  }

  private Path compile(String mpi, Path source) throws Exception {
    return Recordings.compile(folder, mpi, source);
  }

  private CommandResult run(Object... arguments) {
    return Recordings.run(folder, arguments);
  }

  private Process start(Object... arguments) throws IOException {
    return Recordings.launcher(folder, arguments)
        .redirectError(folder.resolve("err").toFile())
        .start();
  }
}
