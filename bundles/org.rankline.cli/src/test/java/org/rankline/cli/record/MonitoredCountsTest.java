package org.rankline.cli.record;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.rankline.cli.CommandResult;

/** Real programs' messages and bytes, for each pair of ranks, are those that Open MPI counts. */
@Timeout(180)
@Execution(ExecutionMode.CONCURRENT)
class MonitoredCountsTest {
  private static final String MELT =
      """
      units lj
      lattice fcc 0.8442
      region box block 0 9 0 4 0 4
      create_box 1 box
      create_atoms 1 box
      mass 1 1.0
      velocity all create 3.0 1 loop geom
      pair_style lj/cut 2.5
      pair_coeff 1 1 1.0 1.0
      fix 1 all nve
      run 20
      """;
  private static final String FORTRAN =
      """
      program p
        use mpi_f08
        integer :: me, i, x(9) = 0, y(9)
        type(MPI_Request) :: r
        call MPI_Init()
        call MPI_Comm_rank(MPI_COMM_WORLD, me)
        do i = 1, 9
          call MPI_Isend(x, i, MPI_INTEGER, mod(me + 1, 3), i, MPI_COMM_WORLD, r)
          call MPI_Recv(y, 9, MPI_INTEGER, MPI_ANY_SOURCE, i, MPI_COMM_WORLD, MPI_STATUS_IGNORE)
          call MPI_Wait(r, MPI_STATUS_IGNORE)
        end do
        call MPI_Finalize()
      end
      """;
  private static final String PYTHON =
      """
      from mpi4py import MPI
      world = MPI.COMM_WORLD
      for i in range(9):
          world.sendrecv("x" * i, (world.rank + 1) % 3)
      if world.rank: world.send({"rank": world.rank}, 0)
      else: world.recv(), world.recv()
      """;

  @TempDir Path folder;

  private record Traffic(long messages, long bytes) {
    Traffic plus(Traffic other) {
      return new Traffic(messages + other.messages, bytes + other.bytes);
    }
  }

  @Test
  void lammps() throws IOException {
    Recordings.needFile("/usr/bin/lmp");
    Files.writeString(folder.resolve("melt.in"), MELT);
    assertAsMonitored("", 3, "lmp -in melt.in");
  }

  @Test
  void hpcc() throws IOException {
    Recordings.needFile("/usr/bin/hpcc");
    // A matrix of order 100 in blocks of 20, on a grid of 1 x 2.
    String input = "\n\nout\n8\n1\n100\n1\n20\n0\n1\n1\n2\n16.0\n1\n1\n1\n4\n1\n2\n";
    Files.writeString(
        folder.resolve("hpccinf.txt"), input + "1\n".repeat(11) + "8\n\n0\n1\n0\n1\n");
    assertAsMonitored("", 2, "hpcc");
    assertTrue(Files.readString(folder.resolve("hpccoutf.txt")).contains("Success=1"));
  }

  @Test
  void fortran() throws IOException {
    Recordings.needFile("/usr/bin/gfortran");
    Files.writeString(folder.resolve("p.f90"), FORTRAN);
    assertAsMonitored("mpif90.openmpi p.f90 -o p &&", 3, "./p");
  }

  @Test
  void python() throws IOException {
    Recordings.needFile("/usr/lib/python3/dist-packages/mpi4py");
    Files.writeString(folder.resolve("p.py"), PYTHON);
    assertAsMonitored("", 3, "/usr/bin/python3 p.py");
  }

  private void assertAsMonitored(String build, int ranks, String program) throws IOException {
    Recordings.prepare(folder, "openmpi");
    String script =
        """
        %s rankline record -o t.rankline -- mpirun.openmpi -n %s --mca mpi_yield_when_idle 1 \\
          --mca pml_monitoring_enable 2 --mca pml_monitoring_enable_output 3 \\
          --mca pml ob1,monitoring --mca pml_monitoring_filename counted %s
        """
            .formatted(build, ranks, program);
    CommandResult said = Recordings.finish(Recordings.script(folder, script), folder);
    assertEquals(0, said.status(), said.err());

    Map<String, Traffic> counted = new TreeMap<>();
    for (int rank = 0; rank < ranks; rank++) {
      // Such as "E 0 1 3506272 bytes 220 msgs sent": the program's own, and no collective's.
      for (String line : Files.readAllLines(folder.resolve("counted." + rank + ".prof"))) {
        String[] words = line.split("\\s+");
        if (words[0].equals("E")) {
          Traffic sent = new Traffic(Long.parseLong(words[5]), Long.parseLong(words[3]));
          counted.put(words[1] + ">" + words[2], sent);
        }
      }
    }
    CommandResult dump = Recordings.run(folder, "dump", folder.resolve("t.rankline"));
    assertEquals("", dump.err());
    Map<String, Traffic> recorded = new TreeMap<>();
    dump.out()
        .lines()
        .filter(row -> row.startsWith("arrow,"))
        .map(row -> row.split(","))
        .forEach(
            row ->
                recorded.merge(
                    row[2] + ">" + row[6], new Traffic(1, Long.parseLong(row[8])), Traffic::plus));
    assertFalse(counted.isEmpty());
    assertEquals(counted, recorded);
  }
}
