package org.rankline.cli.record;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A program does under the library what it does without. */
@Timeout(180)
@Execution(ExecutionMode.CONCURRENT)
class RecorderGuestTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "mpich"})
  void aRankWithoutTheLibraryRunsNormally(String mpi) throws IOException {
    PreloadedRun run =
        new PreloadedRun(folder, mpi)
            .body(
                """
                x = me == 0 ? 42 : 0;
                MPI_Bcast(&x, 1, MPI_INT, 0, W);
                if (me == 1) printf("%d\\n", x);
                if (me != 1) MPI_Sendrecv_replace(&x, 1, MPI_INT, 2 - me, 0, 2 - me, 0, W, NONE);
                """);
    assertEquals("42", run.succeed("$RUN -n 1 $REC ./p : -n 1 ./p : -n 1 $REC ./p"));
    assertEquals(Map.of("0>2 0 4", 1, "2>0 0 4", 1), run.messages());
    assertEquals(2, run.count("MPI_Bcast"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "mpich"})
  void badArgumentsGetTheirUsualErrors(String mpi) throws IOException {
    PreloadedRun run = new PreloadedRun(folder, mpi).program("bad-arguments.c");
    assertEquals(run.succeed("$RUN -n 1 ./p"), run.succeed("$RUN -n 1 $REC ./p"));
    assertEquals(Map.of("0>0 1 8", 1, "0>0 1 3", 1), run.messages());
  }

  @Test
  void aChildProcessLeavesTheFileAlone() throws IOException {
    PreloadedRun run =
        new PreloadedRun(folder, "openmpi")
            .body(
                """
                if (fork() == 0) {
                  MPI_Pcontrol(0);
                  exit(7);
                }
                wait(&x);
                MPI_Barrier(W);
                printf("%d\\n", WEXITSTATUS(x));
                fflush(stdout);
                raise(SIGKILL);
                """);
    assertTrue(run.run("$RUN -n 1 $REC ./p").out().startsWith("7\n"));
    assertEquals(1, run.count("MPI_Barrier"));
    String warnings = run.ask("info").err();
    assertFalse(warnings.contains("7"), warnings);
  }

  @Test
  void aFileThatTakesOurDescriptorIsNotWrittenTo() throws IOException {
    PreloadedRun run =
        new PreloadedRun(folder, "openmpi")
            .body(
                """
                int result = fileno(fopen("result", "w"));
                for (int file = 3; file < 200; file++) {
                  char link[32], path[4096] = "";
                  sprintf(link, "/proc/self/fd/%d", file);
                  if (readlink(link, path, 4095) > 0 && __builtin_strstr(path, ".rlog")) found = dup2(result, file);
                }
                for (int i = 0; i < 5000; i++) MPI_Barrier(W);
                if (!found) return 1;
                """);
    run.succeed("$RUN -n 1 $REC ./p");
    assertEquals(0, Files.size(folder.resolve("result")));
    assertEquals(5000, run.count("MPI_Barrier"));
  }
}
