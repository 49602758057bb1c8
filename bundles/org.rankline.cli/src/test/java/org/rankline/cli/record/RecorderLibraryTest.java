package org.rankline.cli.record;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankline.cli.CommandResult;

/** The preloaded library under other languages, and in runs that go badly. */
@Timeout(180)
@Execution(ExecutionMode.CONCURRENT)
class RecorderLibraryTest {
  @TempDir Path folder;
  private Path trace;

  @BeforeEach
  void nameTheTrace() {
    trace = folder.resolve("p.rankline");
  }

  @ParameterizedTest
  @CsvSource({"openmpi,mpi", "openmpi,mpi_f08", "mpich,mpi", "mpich,mpi_f08"})
  void fortran(String mpi, String module) throws Exception {
    Recordings.needFile("/usr/bin/gfortran");
    Files.writeString(
        folder.resolve("p.f90"),
        """
        program p
          use %s
          integer :: me, e, x(3) = 0
          %s :: r
          call MPI_Init(e)
          call MPI_Comm_rank(MPI_COMM_WORLD, me, e)
          if (me == 0) then
            call MPI_Send(x, 3, MPI_INTEGER, 1, 7, MPI_COMM_WORLD, e)
          else
            call MPI_Irecv(x, 3, MPI_INTEGER, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, r, e)
            call MPI_Wait(r, MPI_STATUS_IGNORE, e)
          end if
          call MPI_Finalize(e)
        end
        """
            .formatted(module, module.equals("mpi") ? "integer" : "type(MPI_Request)"));
    assertOneMessage(record(mpi, "mpif90." + mpi + " p.f90 -o p", "./p"));
  }

  @Test
  void python() throws Exception {
    Recordings.needFile("/usr/lib/python3/dist-packages/mpi4py");
    Files.writeString(
        folder.resolve("p.py"),
        """
        from mpi4py import MPI
        world = MPI.COMM_WORLD
        if world.rank == 0: world.Send(bytearray(12), 1, 7)
        else: world.Irecv(bytearray(99)).Wait()
        """);
    assertOneMessage(record("openmpi", "true", "/usr/bin/python3 p.py"));
  }

  @Test
  void spinOnTestIsFoldedAndCounted() throws Exception {
    // Rank 1 tells in its answer's tag how often it tested.
    CommandResult said =
        recordC(
            """
            MPI_Request r[2] = {MPI_REQUEST_NULL};
            int tests = 0, found = 0, which;
            if (me == 0) {
              for (double until = MPI_Wtime() + 0.1; MPI_Wtime() < until;) {}
              MPI_Send(&me, 1, MPI_INT, 1, 5, MPI_COMM_WORLD);
              MPI_Recv(&x, 1, MPI_INT, 1, MPI_ANY_TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
            } else {
              MPI_Irecv(&x, 1, MPI_INT, 0, 5, MPI_COMM_WORLD, r + 1);
              for (; !found; tests++) MPI_Testany(2, r, &which, &found, MPI_STATUS_IGNORE);
              MPI_Send(&me, 1, MPI_INT, 0, tests % 30000, MPI_COMM_WORLD);
            }
            """);
    assertEquals(0, said.status(), said.err());
    List<String> states = rows("state,MPI_Testany,");
    assertTrue(states.size() < 2000, states.size() + " states");
    long polls =
        states.stream()
            .mapToLong(row -> row.contains("polls=") ? Long.parseLong(row.split("polls=")[1]) : 1)
            .sum();
    assertEquals(
        List.of("5", "" + polls % 30000),
        rows("arrow,").stream().map(row -> row.split(",")[7]).toList());
  }

  @Test
  void fullDiskUnderTheTraceFailsAndKeepsTheRecordsForMerge() throws Exception {
    boolean root = System.getProperty("user.name").equals("root");
    assertTrue(root || !"true".equals(System.getenv("CI")), "CI needs root to mount a disk");
    assumeTrue(root, "mounting a disk needs root");
    Path disk = Files.createDirectory(folder.resolve("disk"));
    trace = disk.resolve("p.clog2");
    shell("mount -t tmpfs -o size=16k small disk");
    CommandResult said;
    try {
      said = recordC("for (int i = 0; i < 1000; i++) MPI_Barrier(MPI_COMM_SELF);");
      assertEquals(List.of(), List.of(disk.toFile().list()));
    } finally {
      shell("umount -l disk");
    }
    assertEquals(1, said.status(), said.err());
    Matcher kept = Pattern.compile("kept in (.*?); ").matcher(said.err());
    assertTrue(kept.find(), said.err());
    assertEquals(
        new CommandResult(0, "", "Wrote " + trace + "\n"),
        run("record", "--merge", kept.group(1), "-o", trace));
    assertEquals(2000, rows("state,MPI_Barrier,").size());
  }

  @Test
  void crashShowsItsCall() throws Exception {
    CommandResult said =
        recordC("MPI_Allreduce((void *)64, &x, 1, MPI_INT, MPI_SUM, MPI_COMM_SELF);");
    assertNotEquals(0, said.status());
    assertTrue(said.err().contains("in MPI_Allreduce"), said.err());
  }

  private void assertOneMessage(CommandResult said) {
    assertEquals(0, said.status(), said.err());
    assertEquals(1, rows("state,MPI_Send,0,").size());
    assertEquals(1, rows("state,MPI_Wait,1,").size());
    assertEquals(
        List.of(List.of("1", "7", "12")),
        rows("arrow,").stream().map(row -> List.of(row.split(",")).subList(6, 9)).toList());
  }

  private CommandResult recordC(String body) throws Exception {
    Files.writeString(
        folder.resolve("p.c"),
        """
        #include <mpi.h>
        int main(void) {
          int me, x;
          MPI_Init(0, 0);
          MPI_Comm_rank(MPI_COMM_WORLD, &me);
          %s
          return MPI_Finalize();
        }
        """
            .formatted(body));
    return record("openmpi", "mpicc.openmpi -g p.c -o p", "./p");
  }

  private CommandResult record(String mpi, String build, String program) throws Exception {
    Recordings.needFile("/usr/bin/mpicc." + mpi);
    Recordings.prepare(folder, mpi);
    shell(build);
    String script = "cd \"$0\" && exec " + program;
    return run(
        "record", "-o", trace, "--", "mpiexec." + mpi, "-n", "2", "sh", "-c", script, "" + folder);
  }

  private void shell(String script) throws Exception {
    Process process = new ProcessBuilder("sh", "-c", script).directory(folder.toFile()).start();
    List<String> errors = process.errorReader().lines().toList();
    assertEquals(0, process.waitFor(), errors.toString());
  }

  private List<String> rows(String start) {
    CommandResult said = run("dump", trace);
    assertEquals(0, said.status(), said.err());
    return said.out().lines().filter(line -> line.startsWith(start)).toList();
  }

  private CommandResult run(Object... arguments) {
    return Recordings.run(folder, arguments);
  }
}
