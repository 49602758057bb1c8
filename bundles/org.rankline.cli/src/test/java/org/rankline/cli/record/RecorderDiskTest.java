package org.rankline.cli.record;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How much the library writes, and what it keeps when it may write no more. */
@Timeout(180)
@Execution(ExecutionMode.CONCURRENT)
class RecorderDiskTest {
  private static final String RING =
      """
      MPI_Request r[2];
      int size;
      MPI_Comm_size(W, &size);
      for (int i = 0; i < 20000; i++) {
        MPI_Irecv(&found, 1, MPI_INT, (me + size - 1) % size, 0, W, r);
        MPI_Isend(&x, 1, MPI_INT, (me + 1) % size, 0, W, r + 1);
        MPI_Wait(r, NONE);
        MPI_Wait(r + 1, NONE);
      }
      """;

  /** The timer's default action kills the rank in a receive that nobody answers. */
  private static final String KILLED =
      "ualarm(400000, 0); MPI_Recv(&x, 1, MPI_INT, 0, 77, W, NONE);";

  @TempDir Path folder;

  @Test
  void aCallOfARingTakesAtMostTwelveBytes() throws IOException {
    PreloadedRun run = new PreloadedRun(folder, "openmpi").body(RING);
    run.succeed("$RUN -n 2 $REC ./p");
    assertEquals(Map.of("0>1 0 4", 20000, "1>0 0 4", 20000), run.messages());
    assertTrue(run.bytes() <= 12 * 2 * 4 * 20000, run.bytes() + " bytes");
  }

  @Test
  void worldsShareTheLimit() throws IOException {
    PreloadedRun run = new PreloadedRun(folder, "mpich").body(RING);
    run.succeed("export RANKLINE_TRACE_LIMIT=600000; $REC ./p & $REC ./p; wait $!");
    assertTrue(run.bytes() > 400_000 && run.bytes() <= 600_000, run.bytes() + " bytes");
    assertEquals(2 * 2 * 20000, run.count("MPI_Wait"));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 100_000})
  void totalsAndTheLastCallOutlastTheLimitAndAKill(int limit) throws IOException {
    PreloadedRun run = new PreloadedRun(folder, "mpich").body(RING + KILLED);
    run.run("RANKLINE_TRACE_LIMIT=" + limit + " $REC ./p");
    assertTrue(run.bytes() <= Math.max(limit, 6000), run.bytes() + " bytes");
    assertKilledRing(run);
    assertEquals(limit == 0, run.rows("state,MPI_Wait,").isEmpty());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "RANKLINE_TRACE_LIMIT=100000"})
  void aFileThatCannotBeMappedIsRecordedAllTheSame(String limit) throws IOException {
    PreloadedRun run = new PreloadedRun(folder, "mpich").body(RING + KILLED);
    run.build("cc -shared -fPIC -o no.so " + PreloadedRun.PROGRAMS.resolve("no-shared-mappings.c"));
    // UCX would put its own mmap in front of the one that refuses.
    assertEquals(
        "refused\n",
        run.run(limit + " UCX_MEM_EVENTS=no LD_PRELOAD=./no.so:./recorder.so ./p").out());
    assertKilledRing(run);
  }

  private static void assertKilledRing(PreloadedRun run) {
    assertEquals(20000, run.count("MPI_Isend"));
    assertEquals(40000, run.count("MPI_Wait"));
    String warnings = run.ask("info").err();
    assertTrue(warnings.contains("MPI_Recv") && warnings.contains("77"), warnings);
  }

  @Test
  void byDefaultTheProgramKeepsMostOfTheDisk() throws IOException {
    Recordings.need(System.getProperty("user.name").equals("root"), "root, to mount a disk,");
    PreloadedRun run = new PreloadedRun(folder, "mpich").body(RING);
    run.succeed(
        """
        mkdir disk
        mount -t tmpfs -o size=1000k small disk
        trap 'umount -l disk' EXIT
        RANKLINE_TRACE_DIR=disk/ranks $REC ./p
        head -c 850k /dev/zero >disk/result
        cp -r disk/ranks .
        """);
    assertEquals(40000, run.count("MPI_Wait"));
  }

  /** A limit on file size refuses the next write, as a full disk does. */
  @Test
  void aFullDiskStopsOnlyTheTimeline() throws IOException {
    PreloadedRun run =
        new PreloadedRun(folder, "mpich")
            .body("setrlimit(RLIMIT_FSIZE, &(struct rlimit){100000, 100000});" + RING);
    run.succeed("$REC ./p");
    int states = run.rows("state,MPI_Wait,").size();
    assertTrue(states > 0 && states < 40000, states + " states");
    assertEquals(40000, run.count("MPI_Wait"));
  }

  @Test
  void pollsThatTellNothingNewAreCountedInNoSpace() throws IOException {
    PreloadedRun run =
        new PreloadedRun(folder, "mpich")
            .body(
                """
                MPI_Request r[2], null = MPI_REQUEST_NULL;
                for (int tag = 0; tag < 2; tag++) MPI_Isend(&x, 1, MPI_INT, 0, tag, W, r + tag);
                for (int i = 0; i < 300000; i++) MPI_Iprobe(0, i % 3, W, &found, NONE);
                for (int tag = 0; tag < 2; tag++) MPI_Recv(&me, 1, MPI_INT, 0, tag, W, NONE);
                for (int i = 0; i < 200000; i++) MPI_Test(&null, &found, NONE);
                MPI_Waitall(2, r, MPI_STATUSES_IGNORE);
                """);
    run.succeed("$REC ./p");
    assertTrue(run.bytes() < 50_000, run.bytes() + " bytes");
    assertEquals(300_000, polls(run.rows("state,MPI_Iprobe,")));
    assertEquals(200_000, polls(run.rows("state,MPI_Test,")));
    assertEquals(
        2, run.rows("state,MPI_Iprobe,").stream().filter(r -> r[9].contains("tag=")).count());
  }

  @Test
  void aPauseTakesNoSpace() throws IOException {
    PreloadedRun run = new PreloadedRun(folder, "mpich").body("MPI_Pcontrol(0);" + RING);
    run.succeed("$REC ./p");
    assertTrue(run.bytes() < 10_000, run.bytes() + " bytes");
    assertEquals(0, run.count("MPI_Wait"));
  }

  private static long polls(List<String[]> states) {
    return states.stream()
        .mapToLong(row -> row[9].startsWith("polls=") ? Long.parseLong(row[9].substring(6)) : 1)
        .sum();
  }
}
