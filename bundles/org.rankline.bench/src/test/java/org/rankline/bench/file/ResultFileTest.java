package org.rankline.bench.file;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankline.bench.Report;
import org.rankline.bench.ReportText;
import org.rankline.bench.Result;
import org.rankline.bench.Row;
import org.rankline.bench.RunInfo;

class ResultFileTest {
  private static final Path SAMPLE =
      Path.of(System.getProperty("rankline.root"), "testdata/bench/result-v1.json");

  @TempDir Path folder;

  @Test
  void versionOneOpensWhole() throws IOException {
    Result result = ResultFile.read(SAMPLE);
    assertEquals(
        new RunInfo(
            "2026-12-25T12:47:24Z",
            RunInfo.Status.FINISHED,
            "",
            "pingpong",
            "1K:2K",
            "bindings",
            "Open MPI 4.1.4",
            "17.0.15",
            List.of("vm", "vm"),
            List.of(),
            RunInfo.Origin.UNKNOWN),
        result.run().orElseThrow());
    Report report = result.reports().get(0);
    assertEquals(new Report("Ping-pong", 2, 100, 3, report.rows(), false), report);
    assertEquals(List.of(1024L, 2048L), report.rows().stream().map(Row::bytesMoved).toList());
    assertArrayEquals(
        new double[] {1.61072E-6, 1.45986E-6, 1.55866E-6}, report.rows().get(0).seconds()[0]);
  }

  @Test
  void everyBitAndCharacterSurvivesSaving() throws IOException {
    double[] times = new Random(7).doubles(500).map(x -> Math.pow(10, -300 * x)).toArray();
    String odd = "\"a\" \\ \n \u00b5 </x>";
    RunInfo run =
        new RunInfo(
            "",
            RunInfo.Status.TIMED_OUT,
            odd,
            "",
            "",
            "",
            "",
            "",
            List.of(odd),
            List.of(odd),
            new RunInfo.Origin(odd, "login", "12", List.of(odd)));
    Row row = new Row(1L << 40, Long.MAX_VALUE, new double[][] {times});
    Path file = folder.resolve("r.json");
    ResultFile.write(
        file,
        new Result(List.of(new Report(odd, 1, 1, 500, List.of(row), true)), Optional.of(run)));
    Result read = ResultFile.read(file);
    Row back = read.reports().get(0).rows().get(0);
    assertEquals(run, read.run().orElseThrow());
    assertEquals(odd, read.reports().get(0).title());
    assertTrue(read.reports().get(0).barrierAfterEachCall());
    assertEquals(Long.MAX_VALUE, back.bytesMoved());
    assertArrayEquals(times, back.seconds()[0]);
  }

  @Test
  void windowsLineEndsAndUnknownFieldsChangeNothing() throws IOException {
    String text =
        "\ufeff" + Files.readString(SAMPLE).replace("\n", "\r\n").replace("{", "{\"note\": [1],");
    Result read = ResultFile.read(Files.writeString(folder.resolve("r.json"), text));
    assertEquals(ReportText.of(ResultFile.read(SAMPLE).reports()), ReportText.of(read.reports()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      "version": 1 | "version": 2   | line 3 column 14: the file has version 2; open it with a newer
      "pes": 2     | "pes": 3       | $.reports[0].rows[0].seconds: has 2 lists, but "pes" is 3
      "cases": 3   | "cases": 2     | $.reports[0].rows[0].seconds[0]: has 3 times, but "cases" is 2
      "pes": 2     | "pes": 0       | expected a whole number from 1
      "pes": 2     | "pes": 2.5     | line 22 column 14: expected a whole number
      "Ping-pong"  | 7              | expected text in quotes
      "pes": 2     | "pes": "2"     | expected a whole number
      "vm"         | null           | expected text in quotes
      "rows": [    | "rows": [null, | expected an object
      "bytesMoved" | "moved"        | lacks "bytesMoved"
      1.61072E-6   | -1             | finite and not negative
      1.61072E-6   | 1e999          | finite and not negative
      1.61072E-6   | null           | expected a time in seconds
      1.61072E-6   | NaN            | not valid JSON
      """)
  void namesFilePlaceAndCause(String old, String changed, String message) throws IOException {
    assertRefused(
        Files.readString(SAMPLE).replace(old, changed).getBytes(StandardCharsets.UTF_8), message);
  }

  @Test
  void refusesWhatIsNoResultFile() throws IOException {
    String text = Files.readString(SAMPLE);
    assertRefused(new byte[0], "the file is empty");
    assertRefused(text.getBytes(StandardCharsets.UTF_16), "is not UTF-8 text");
    assertRefused((text + text).getBytes(StandardCharsets.UTF_8), "not valid JSON");
    assertRefused("[]".getBytes(StandardCharsets.UTF_8), "expected a result file");
    for (int length = 1; length < text.strip().length(); length++) {
      assertRefused(text.substring(0, length).getBytes(StandardCharsets.UTF_8), "line ");
    }
  }

  @Test
  void refusesFilesPastTheLimits() throws IOException {
    String many =
        Files.readString(SAMPLE).replace("1.61072E-6", "0,".repeat(Result.MAX_TIMINGS) + "0");
    assertRefused(many.getBytes(StandardCharsets.UTF_8), "more than 5000000 timings");
    Path huge = folder.resolve("huge.json");
    try (RandomAccessFile sparse = new RandomAccessFile(huge.toFile(), "rw")) {
      sparse.setLength(1L << 30);
    }
    assertTrue(
        assertThrows(IOException.class, () -> ResultFile.read(huge))
            .getMessage()
            .contains("256 MiB"));
  }

  private void assertRefused(byte[] content, String message) throws IOException {
    Path file = Files.write(folder.resolve("bad.json"), content);
    String said = assertThrows(IOException.class, () -> ResultFile.read(file)).getMessage();
    assertTrue(said.startsWith(file + ": ") && said.contains(message), said);
  }
}
