package org.rankline.cli.record;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.cli.CommandResult;

/** Records on two hosts made of namespaces, of which the second has a clock 500 seconds ahead. */
@Timeout(120)
class RecorderClocksTest {
  private static final Path NETNS =
      Path.of(System.getProperty("rankline.root"), "releng/testbed/netns.sh");

  // Places in the header of log.h.
  private static final int RANK = 12;
  private static final int DATE = 56;

  @TempDir Path folder;

  @Test
  void theSecondHostsClockIsBroughtIntoLine() throws Exception {
    boolean root = shell("id -u").strip().equals("0");
    assertTrue(root || !"true".equals(System.getenv("CI")), "CI needs root for namespaces");
    assumeTrue(root, "hosts made of namespaces need root");
    Files.writeString(
        folder.resolve("p.c"),
        """
        #include <mpi.h>
        #include <time.h>
        int main(int argc, char **argv) {
          int me, x = 0;
          struct timespec t;
          MPI_Init(&argc, &argv);
          MPI_Comm_rank(MPI_COMM_WORLD, &me);
          clock_gettime(CLOCK_MONOTONIC, &t);
          long seconds = t.tv_sec, other;
          MPI_Sendrecv(&seconds, 1, MPI_LONG, !me, 0, &other, 1, MPI_LONG, !me, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
          x = me == 0 && other - seconds < 490; /* fails unless the clocks really differ */
          MPI_Finalize();
          return x;
        }
        """);
    Recordings.prepare(folder, "openmpi");
    String name = "rc" + ProcessHandle.current().pid();
    Files.writeString(
        folder.resolve("agent"),
        "#!/bin/sh\nexec unshare --time --monotonic 500 \"$NETNS\" run \"$@\"\n");
    Files.writeString(
        folder.resolve("launch"),
        """
        #!/bin/sh
        export NETNS='%s' OMPI_MCA_plm_rsh_agent='%s' OMPI_MCA_if_base_do_not_resolve=1 OMPI_MCA_pml=ob1 \
        OMPI_MCA_oob_tcp_if_include=eth0 OMPI_MCA_btl_tcp_if_include=eth0 OMPI_MCA_btl=tcp,self \
        OMPI_MCA_rtc=^hwloc OMPI_MCA_hwloc_base_binding_policy=none PATH="$PATH:/usr/sbin"
        exec "$NETNS" run %s-1 mpirun.openmpi --allow-run-as-root -x LD_PRELOAD -x RANKLINE_TRACE_DIR -H %3$s-1,%3$s-2 '%s'
        """
            .formatted(NETNS, folder.resolve("agent"), name, folder.resolve("p")));
    shell(
        "chmod +x agent launch && mpicc.openmpi p.c -o p && \"$NETNS\" start " + name + " 2 1gbit");
    Path trace = folder.resolve("p.rankline");
    try {
      run("record", "-o", trace, "--mpicc", "mpicc.openmpi", "--", folder.resolve("launch"));
    } finally {
      shell("\"$NETNS\" stop " + name);
    }
    assertInLine(trace);

    // As if the second host's date were an hour slow as well.
    Path ranks = Files.createDirectory(folder.resolve("ranks"));
    try (FileSystem zip = FileSystems.newFileSystem(trace);
        DirectoryStream<Path> files = Files.newDirectoryStream(zip.getPath("/"), "*.rlog")) {
      for (Path file : files) {
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.nativeOrder());
        bytes.putLong(DATE, bytes.getLong(DATE) - bytes.getInt(RANK) * 3_600_000_000_000L);
        Files.write(ranks.resolve(file.getFileName().toString()), bytes.array());
      }
    }
    assertInLine(ranks);
  }

  private void assertInLine(Path trace) {
    List<String[]> arrows =
        run("dump", trace)
            .lines()
            .filter(line -> line.startsWith("arrow"))
            .map(line -> line.split(","))
            .toList();
    assertEquals(2, arrows.size());
    for (String[] arrow : arrows) {
      assertEquals(Double.parseDouble(arrow[4]), Double.parseDouble(arrow[5]), 5);
    }
  }

  private String run(Object... words) {
    CommandResult said = Recordings.run(folder, words);
    assertEquals(0, said.status(), said.err());
    return said.out();
  }

  private String shell(String script) throws IOException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder("sh", "-c", script).directory(folder.toFile()).redirectErrorStream(true);
    builder.environment().put("NETNS", NETNS.toString());
    Process process = builder.start();
    String said = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertEquals(0, process.waitFor(), said);
    return said;
  }
}
