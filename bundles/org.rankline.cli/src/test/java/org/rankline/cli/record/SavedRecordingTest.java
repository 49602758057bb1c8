package org.rankline.cli.record;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.rankline.cli.CommandResult;

/** What a real run's recording keeps, as a folder, as one file, and as CLOG2. */
@Timeout(180)
@Execution(ExecutionMode.CONCURRENT)
class SavedRecordingTest {
  private static final Path PROGRAMS =
      Path.of(System.getProperty("rankline.root"), "testdata/recorder");
  private static final List<String> FORMS = List.of("t.rankline", "ranks", "t.clog2");

  @TempDir Path folder;

  @Test
  void receivesPairInTheOrderOfPosting() throws Exception {
    recordInAllForms("reverse-waits.c");
    for (String form : FORMS) {
      List<String[]> arrows = rows(form, "arrow");
      List<String[]> waits = rows(form, "state,MPI_Wait");
      assertEquals(List.of("4", "400"), arrows.stream().map(row -> row[8]).toList(), form);
      assertTrue(endsIn(arrows.get(0), waits.get(1)), form);
      assertTrue(endsIn(arrows.get(1), waits.get(0)), form);
    }
  }

  @Test
  void messagesThatCrossAPauseLeaveTheOthersPaired() throws Exception {
    recordInAllForms("across-a-pause.c");
    for (String form : FORMS) {
      List<String[]> arrows = rows(form, "arrow");
      List<String[]> receives = rows(form, "state,MPI_Recv");
      assertEquals(List.of("12", "16", "20"), arrows.stream().map(row -> row[8]).toList(), form);
      assertEquals(4, receives.size(), form);
      for (int i = 0; i < arrows.size(); i++) {
        assertTrue(endsIn(arrows.get(i), receives.get(i + 1)), form);
      }
    }
  }

  @Test
  void everyWorldOfACommandIsKept() throws Exception {
    compile("token-ring.c");
    script(
        "rankline record -o t.rankline --mpicc mpicc.mpich -- sh -c 'mpiexec.mpich -n 2 ./p && mpiexec.mpich -n 3 ./p'");
    assertEquals(
        List.of("0>1", "1>0", "2>3", "3>4", "4>2"),
        rows("t.rankline", "arrow").stream().map(row -> row[2] + ">" + row[6]).distinct().toList());
    assertEquals(5 * 5, rows("t.rankline", "arrow").size());
  }

  @Test
  void aJobsFunctionsOutliveItsProgramAndAreSampledUnlessThatIsRefused() throws Exception {
    compile("stacks.c");
    script(
        """
        rankline record -o job.rankline -n 1 -- ./p
        rankline record -o plain.rankline --no-samples -- mpiexec.mpich -n 1 ./p
        rm "$(readlink -f p)"
        """);
    for (String trace : List.of("job.rankline", "plain.rankline")) {
      String functions =
          Recordings.run(folder, "profile", folder.resolve(trace), "--by-function", "--json").out();
      assertTrue(functions.contains("\"main\""), functions);
      assertEquals(trace.startsWith("job"), functions.contains("\"work\""), functions);
    }
  }

  @Test
  void aLimitOfZeroKeepsTheTotalsOfACommandAndOfAJob() throws Exception {
    compile("token-ring.c");
    script(
        """
        rankline record -o command.rankline --limit 0 -- mpiexec.mpich -n 2 ./p
        rankline record -o job.rankline --limit 0K -n 2 -- ./p
        """);
    for (String trace : List.of("command.rankline", "job.rankline")) {
      assertEquals(0, rows(trace, "state,MPI_Send").size(), trace);
      String profile = Recordings.run(folder, "profile", folder.resolve(trace), "--csv").out();
      assertTrue(profile.contains("\nMPI_Send,10,"), profile);
    }
  }

  @Test
  void theFolderOfARunningRecordingShowsWhatHasHappenedSoFar() throws Exception {
    Files.writeString(
        folder.resolve("steps.c"),
        """
        #include <mpi.h>
        #include <stdio.h>
        int main(void) {
          MPI_Init(0, 0);
          do { MPI_Barrier(MPI_COMM_WORLD); dprintf(1, "stepped\\n"); } while (getchar() != EOF);
          return MPI_Finalize();
        }
        """);
    Path program = Recordings.compile(folder, "mpich", folder.resolve("steps.c"));
    Process process =
        Recordings.launcher(folder, "record", "-o", "t.rankline", "--", program)
            .redirectError(folder.resolve("err").toFile())
            .start();
    try {
      for (int step = 1; step <= 2; step++) {
        assertEquals("stepped", process.inputReader().readLine());
        String ranks = folder.resolve("rankline/recordings").toFile().listFiles()[0].toString();
        assertEquals(step, rows(ranks, "state,MPI_Barrier").size());
        assertFalse(info(ranks).get("complete").getAsBoolean());
        process.getOutputStream().write('\n');
        process.getOutputStream().flush();
      }
    } finally {
      process.getOutputStream().close();
    }
    assertEquals(0, process.waitFor());
    JsonObject saved = info("t.rankline");
    assertTrue(saved.get("complete").getAsBoolean());
    assertEquals(
        Files.readString(Path.of("/proc/sys/kernel/hostname")).strip(),
        saved.getAsJsonArray("tracks").get(0).getAsJsonObject().get("host").getAsString());
  }

  /** The disk holds the four ranks' files, and half as much again. */
  @Test
  void aDiskWithNoRoomForACopyStillGetsTheTrace() throws Exception {
    Recordings.need(System.getProperty("user.name").equals("root"), "root, to mount a disk,");
    Recordings.prepare(folder, "mpich");
    script(
        """
        mkdir disk
        mount -t tmpfs -o size=96k small disk
        trap 'umount -l disk' EXIT
        RANKLINE_TRACE_DIR=disk rankline record -o disk/t.rankline --mpicc mpicc.mpich -- \\
          sh -c 'cp "$0"/* "$RANKLINE_TRACE_DIR"' '%s'
        [ "$(ls -A disk)" = t.rankline ]
        cp disk/t.rankline .
        """
            .formatted(PROGRAMS.resolve("assorted-v2").toAbsolutePath()));
    assertEquals(8, rows("t.rankline", "arrow").size());
  }

  /** While the command is prepared, standard output leads where the errors go. */
  @Test
  void theTraceMayGoToStandardOutputBesideALog() throws Exception {
    Recordings.prepare(folder, "mpich");
    script(
        """
        echo earlier >log
        rankline record -o /dev/stdout --mpicc mpicc.mpich -- \\
          sh -c 'cp "$0"/* "$RANKLINE_TRACE_DIR"' '%s' 2>>log | gzip >t.gz
        """
            .formatted(PROGRAMS.resolve("assorted-v2").toAbsolutePath()));
    assertEquals(8, rows("t.gz", "arrow").size());
  }

  @Test
  void aJobThatStartsNoRankIsToldSo() throws Exception {
    compile("token-ring.c");
    CommandResult said =
        Recordings.finish(
            Recordings.script(
                folder, "rankline record -o t.rankline -n 2 --env HYDRA_LAUNCHER=none- -- ./p"),
            folder);
    assertNotEquals(0, said.status(), said.err());
    assertTrue(said.err().contains("no rank of the job was started"), said.err());
  }

  private static boolean endsIn(String[] arrow, String[] state) {
    double end = Double.parseDouble(arrow[5]);
    return Double.parseDouble(state[4]) < end && end <= Double.parseDouble(state[5]);
  }

  private void recordInAllForms(String source) throws Exception {
    compile(source);
    script(
        """
        rankline record -o t.rankline -- mpiexec.mpich -n 2 ./p
        mkdir ranks && cd ranks && "$JAVA_HOME/bin/jar" xf ../t.rankline
        """);
    Path clog2 = folder.resolve("t.clog2");
    CommandResult said =
        Recordings.run(folder, "record", "--merge", folder.resolve("ranks"), "-o", clog2);
    assertEquals(0, said.status(), said.err());
  }

  private void compile(String source) throws Exception {
    Files.move(Recordings.compile(folder, "mpich", PROGRAMS.resolve(source)), folder.resolve("p"));
  }

  private void script(String text) throws IOException {
    CommandResult said = Recordings.finish(Recordings.script(folder, "set -e\n" + text), folder);
    assertEquals(0, said.status(), said.err());
  }

  private JsonObject info(String trace) {
    CommandResult said = Recordings.run(folder, "info", folder.resolve(trace), "--json");
    assertEquals(0, said.status(), said.err());
    return JsonParser.parseString(said.out()).getAsJsonObject();
  }

  private List<String[]> rows(String trace, String start) {
    CommandResult said = Recordings.run(folder, "dump", folder.resolve(trace));
    assertEquals(0, said.status(), said.err());
    return said.out()
        .lines()
        .filter(row -> row.startsWith(start + ","))
        .map(row -> row.split(","))
        .toList();
  }
}
