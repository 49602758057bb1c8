package org.rankline.cli.record;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankline.cli.CommandResult;

/**
 * The files that two ranks of testdata/recorder/token-ring.c left, in each version of the layout.
 */
class RankFilesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"ranks-v1", "ranks-v2"})
  void mergeGivesTheFiveLaps(String sample) throws IOException {
    Path ranks = Files.createDirectory(folder.resolve("ranks"));
    try (Stream<Path> files =
        Files.list(Path.of(System.getProperty("rankline.root"), "testdata/recorder", sample))) {
      for (Path file : files.toList()) {
        Files.copy(file, ranks.resolve(file.getFileName()));
      }
    }
    String trace = folder.resolve("ring.clog2").toString();
    run("record", "--merge", ranks.toString(), "-o", trace);
    List<String[]> rows = run("dump", trace).lines().map(line -> line.split(",")).toList();

    List<String> laps = new ArrayList<>();
    for (int i = 0; i < 10; i++) {
      laps.add(i / 5 + ">" + (1 - i / 5) + " tag " + i % 5 + ", 4 bytes");
    }
    assertEquals(
        laps,
        rows.stream()
            .filter(row -> row[0].equals("arrow"))
            .map(row -> row[2] + ">" + row[6] + " tag " + row[7] + ", " + row[8] + " bytes")
            .sorted()
            .toList());
    assertEquals(
        Map.of("MPI_Init", 2L, "MPI_Send", 10L, "MPI_Recv", 10L, "MPI_Finalize", 2L),
        rows.stream()
            .filter(row -> row[0].equals("state"))
            .collect(Collectors.groupingBy(row -> row[1], Collectors.counting())));
  }

  private String run(String... arguments) {
    CommandResult said = CommandResult.by(CommandResult.cacheIn(folder), (Object[]) arguments);
    assertEquals(0, said.status(), said.err());
    return said.out();
  }
}
