package org.rankline.cli.record;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankline.cli.CommandResult;

/** The stored recordings of the programs in testdata/recorder, one for each version. */
class RankFilesTest {
  private static final Path SAMPLES =
      Path.of(System.getProperty("rankline.root"), "testdata/recorder");

  @TempDir Path folder;

  @Test
  void aFinishedRingHasItsFiveLaps() {
    List<String[]> rows = rows(SAMPLES.resolve("ranks-v2"));
    List<String> laps = new ArrayList<>();
    for (int i = 0; i < 10; i++) {
      laps.add(i / 5 + ">" + (1 - i / 5) + " tag " + i % 5 + " 4");
    }
    assertEquals(laps, messages(rows));
    assertEquals(
        Map.of("MPI_Init", 2L, "MPI_Send", 10L, "MPI_Recv", 10L, "MPI_Finalize", 2L),
        rows.stream()
            .filter(row -> row[0].equals("state"))
            .collect(Collectors.groupingBy(row -> row[1], Collectors.counting())));
  }

  /** The first release made the CLOG2 file of the very same ranks' files. */
  @ParameterizedTest
  @ValueSource(strings = {"", "saved.rankline", "exported.clog2"})
  void version2GivesWhatItsOwnReleaseMadeOfIt(String merged) {
    Path trace = SAMPLES.resolve("assorted-v2");
    if (!merged.isEmpty()) {
      run("record", "--merge", trace, "-o", folder.resolve(merged));
      trace = folder.resolve(merged);
    }
    assertEquals(run("dump", SAMPLES.resolve("assorted-notes1.clog2")), run("dump", trace));
  }

  @ParameterizedTest
  @ValueSource(strings = {"assorted-notes1.clog2", "assorted-v2", "assorted-v3.rankline"})
  void eachVersionHoldsWhatTheProgramDid(String sample) {
    List<String[]> rows = rows(SAMPLES.resolve(sample));
    assertEquals(
        List.of(
            "0>1 tag 20 8",
            "0>1 tag 30 3",
            "0>3 tag 11 4",
            "1>2 tag 20 8",
            "2>0 tag 10 8",
            "2>3 tag 20 8",
            "3>0 tag 20 8",
            "3>1 tag 10 8"),
        messages(rows));
    assertEquals(List.of("step=7", "step=7", "step=7", "step=7"), infos(rows, "solve"));
    assertEquals(4, infos(rows, "mark").size());
    assertEquals(
        List.of("root=2 bytes=4", "root=3 bytes=4", "root=2 bytes=4", "root=3 bytes=4"),
        infos(rows, "MPI_Bcast"));
    assertEquals(List.of("receive from rank 1 with tag 5"), infos(rows, "Ended in MPI_Recv"));
    assertEquals(
        List.of("pending: receive from rank 0 with tag 6"), infos(rows, "Ended in MPI_Wait"));
    assertEquals("root=3", infos(rows, "Ended in MPI_Bcast").get(0).split(" ")[0]);
  }

  private static List<String> messages(List<String[]> rows) {
    return rows.stream()
        .filter(row -> row[0].equals("arrow"))
        .map(row -> row[2] + ">" + row[6] + " tag " + row[7] + " " + row[8])
        .sorted()
        .toList();
  }

  private static List<String> infos(List<String[]> rows, String name) {
    return rows.stream().filter(row -> row[1].equals(name)).map(row -> row[9]).toList();
  }

  private List<String[]> rows(Path trace) {
    return run("dump", trace).lines().map(line -> line.split(",", 10)).toList();
  }

  private String run(Object... arguments) {
    CommandResult said = CommandResult.by(CommandResult.cacheIn(folder), arguments);
    assertEquals(0, said.status(), said.err());
    return said.out();
  }
}
