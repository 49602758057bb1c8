package org.rankline.cli.record;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the library makes of each kind of call. */
@Timeout(180)
@Execution(ExecutionMode.CONCURRENT)
class RecorderCallsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "mpich"})
  void everyKindOfCall(String mpi) throws IOException {
    PreloadedRun run = new PreloadedRun(folder, mpi).program("every-call.c");
    run.succeed("$RUN -n 2 $REC ./p \"$PWD/scratch\"");
    boolean version4 = mpi.equals("mpich");
    Map<String, Integer> expected = new TreeMap<>(Map.of("0>1 6 6", 3000));
    for (int tag : version4 ? List.of(1, 2, 3, 4, 5, 7, 8, 9) : List.of(1, 2, 3, 4, 5, 7, 8)) {
      expected.put("0>1 " + tag + " " + tag, tag == 5 ? 2 : 1);
      expected.put("1>0 " + tag + " " + tag, tag == 5 ? 2 : 1);
    }
    if (version4) {
      expected.putAll(Map.of("0>1 10 10", 1, "0>1 11 11", 1));
    }
    assertEquals(expected, run.messages());
    assertEquals("", run.ask("info").err());
    List<String[]> states = run.rows("state,");
    assertInfo(states, "MPI_Mprobe", "source=1 tag=3 bytes=3");
    assertInfo(states, "MPI_Bcast", "root=1 bytes=20");
    assertInfo(states, "MPI_Ineighbor_allgather", "bytes=8");
    assertInfo(states, "MPI_Put", "target=1 bytes=12");
    assertInfo(states, "MPI_Rget", "target=1 bytes=16");
    assertInfo(states, "MPI_Win_post", "target=1");
    assertInfo(states, "MPI_File_write_at_all", "bytes=40");
    // The collectives that a library makes inside a file call are not the program's.
    assertEquals(2, run.count("MPI_Bcast"));
    if (version4) {
      assertInfo(states, "MPI_Start", "bytes=12");
      assertInfo(states, "MPI_Allgatherv_c", "bytes=4");
    }
  }

  /** Of rank 0's first such call. */
  private static void assertInfo(List<String[]> states, String call, String words) {
    String info =
        states.stream().filter(row -> row[1].equals(call) && row[2].equals("0")).toList().get(0)[9];
    assertTrue((" " + info + " ").contains(" " + words + " "), call + ": " + info);
  }

  @Test
  void aSessionNeedsNoWorld() throws IOException {
    PreloadedRun run =
        new PreloadedRun(folder, "mpich")
            .source(
                """
                int main(void) {
                  MPI_Session session;
                  MPI_Group group;
                  MPI_Comm comm;
                  int me, x = 0;
                  MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &session);
                  MPI_Group_from_session_pset(session, "mpi://WORLD", &group);
                  MPI_Comm_create_from_group(group, "all", MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &comm);
                  MPI_Comm_rank(comm, &me);
                  MPI_Sendrecv_replace(&x, 1, MPI_INT, !me, me, !me, !me, comm, NONE);
                  MPI_Comm_free(&comm);
                  MPI_Group_free(&group);
                  return MPI_Session_finalize(&session);
                }
                """);
    run.succeed("$RUN -n 2 $REC ./p");
    assertEquals(Map.of("0>1 0 4", 1, "1>0 1 4", 1), run.messages());
    assertEquals(2, run.count("MPI_Session_finalize"));
    assertEquals("", run.ask("info").err());
  }

  @Test
  void aSpawnedWorldIsKeptWithTheMessagesToIt() throws IOException {
    PreloadedRun run =
        new PreloadedRun(folder, "openmpi")
            .body(
                """
                MPI_Comm link, merged;
                MPI_Comm_get_parent(&link);
                int child = link != MPI_COMM_NULL;
                if (!child) MPI_Comm_spawn("./p", MPI_ARGV_NULL, 2, MPI_INFO_NULL, 0, W, &link, MPI_ERRCODES_IGNORE);
                MPI_Intercomm_merge(link, child, &merged);
                if (!child) MPI_Send(&x, 1, MPI_INT, 1, 5, link);
                if (child && me == 1) MPI_Recv(&x, 1, MPI_INT, 0, 5, link, NONE);
                if (child && me == 0) MPI_Send(&x, 1, MPI_INT, 0, 6, merged);
                if (!child) MPI_Recv(&x, 1, MPI_INT, MPI_ANY_SOURCE, 6, merged, NONE);
                MPI_Comm_free(&merged);
                MPI_Comm_disconnect(&link);
                """);
    // Open MPI's shared memory does not reach from one world to another.
    run.succeed("$REC $RUN --mca btl self,vader,tcp --mca btl_tcp_if_include lo -n 1 ./p");
    assertEquals(Map.of("0>2 5 4", 1, "1>0 6 4", 1), run.messages());
  }

  /** The sends finish at once, and so share one handle. */
  @Test
  void oneThreadWaitsForAnothersRequests() throws IOException {
    PreloadedRun run =
        new PreloadedRun(folder, "openmpi")
            .source(
                """
                static MPI_Request sends[4][1000];
                static void *exchange(void *row) {
                  int tag = (long)row, x = 0, y;
                  for (int i = 0; i < 1000; i++) {
                    MPI_Request receive;
                    MPI_Irecv(&y, 1, MPI_INT, 0, tag, W, &receive);
                    MPI_Isend(&x, 1, MPI_INT, 0, tag, W, &sends[tag][i]);
                    for (int done = 0; !done;) MPI_Test(&receive, &done, NONE);
                  }
                  return 0;
                }
                int main(void) {
                  int level;
                  pthread_t threads[4];
                  MPI_Init_thread(0, 0, MPI_THREAD_MULTIPLE, &level);
                  for (long i = 0; i < 4; i++) pthread_create(threads + i, 0, exchange, (void *)i);
                  for (int i = 0; i < 4; i++) pthread_join(threads[i], 0);
                  MPI_Waitall(4 * 1000, sends[0], MPI_STATUSES_IGNORE);
                  return MPI_Finalize();
                }
                """);
    run.succeed("$RUN -n 1 $REC ./p");
    assertEquals(
        Map.of("0>0 0 4", 1000, "0>0 1 4", 1000, "0>0 2 4", 1000, "0>0 3 4", 1000), run.messages());
    String completed = run.rows("state,MPI_Waitall,").get(0)[9];
    assertEquals(4000, completed.split(",").length);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void pausesNeverShiftAPair(int seed) throws IOException {
    PreloadedRun run = new PreloadedRun(folder, "openmpi").program("random-pauses.c");
    int whole = Integer.parseInt(run.succeed("$RUN -n 2 $REC ./p " + seed));
    List<String[]> arrows = run.rows("arrow,");
    assertEquals(whole, arrows.size());
    for (String[] arrow : arrows) {
      assertEquals("sendRequest=0 recvRequest=" + arrow[8], arrow[9]);
    }
  }
}
