package org.rankline.bench.text;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankline.bench.Series;
import org.rankline.bench.SeriesFile;
import org.rankline.bench.file.SeriesFiles;

class TextTablesTest {
  private static final Path TABLES =
      Path.of(System.getProperty("rankline.root"), "testdata/bench/tables");
  private static final String LATENCY =
      "# OSU MPI Latency Test v7.4\n# Size Latency (us)\n1 1.50\n2 1.60\n";

  @ParameterizedTest
  @CsvSource({
    "barrier.txt, 0=3.50",
    "barrier-slow.txt, 1=1.50 / 0=350.00",
    "stray.txt, 1=1.50 2=1.60",
    "imb-modes.txt, 1000=1.00 / 1000=10.00",
    "datatypes.txt, 4=1.00 8=1.10 / 4=1.20 8=1.30",
    "nonblocking.txt, 4=9.00 8=10.00",
    "np.out, 1=2.00 1024=4.00 1048576=1000.00",
    "np-console.txt, 1=2.00 1024=4.00",
    "osu.csv, 4=2.00 8=2.10"
  })
  void eachRowHasItsTimeWithOrWithoutAPrefix(String file, String times) throws IOException {
    String text = Files.readString(TABLES.resolve(file));
    assertEquals(times, times(read(text)));
    assertEquals(List.of(), read(text).gaps());
    if (!file.endsWith(".csv")) {
      assertEquals(times, times(read(text.replaceAll("(.*)\n", "[1,0]<stdout>:$1\r\n"))));
    }
  }

  @Test
  void titlesHaveTheModeOrDatatype() throws IOException {
    assertEquals(
        List.of("Unidir_Put, AGGREGATE", "Unidir_Put, NON-AGGREGATE"), names("imb-modes.txt"));
    assertEquals(
        List.of("OSU MPI Latency, MPI_CHAR", "OSU MPI Latency, MPI_INT"), names("datatypes.txt"));
  }

  @Test
  void netPipeCountsBinaryMegabits() throws IOException {
    Series series = SeriesFiles.read(TABLES.resolve("np.out")).get(0);
    assertEquals(1024 / 4.0, series.at(1024).orElseThrow().rate().typical(false), 1e-6);
    assertThrows(IOException.class, () -> read("1024 7.000000 0.00000400\n"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\nranks seconds\n4 12.50\n",
        "ranks seconds\n64 12.50\n",
        "step 2 of 3\n4 12.5\n",
        "\nstep 2 of 3\n64 12.50\n"
      })
  void numbersUnderOtherTextAreNoRows(String rest) throws IOException {
    assertEquals("1=1.50 2=1.60", times(read(LATENCY + rest)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "a warning\n", "\n[n01:77] a warning\n\n"})
  void aTableGoesOnAfterAMessage(String between) throws IOException {
    assertEquals("1=1.50 2=1.60 4=1.70", times(read(LATENCY + between + "4 1.70\n")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        LATENCY + "4",
        LATENCY + "4   [n01:77] a warning\n1.70\n",
        LATENCY + "64 n/a\n",
        "Size,Latency (us)\n0,\n1,1.5\n2,1.6\n",
        "Size,Latency (us)\n0,#DIV/0!\n1,1.5\n2,1.6\n"
      })
  void aRowWithoutItsFigureIsAGap(String text) throws IOException {
    assertEquals("1=1.50 2=1.60", times(read(text)));
    assertEquals(1, read(text).gaps().size());
  }

  @Test
  void aSpreadsheetsCsvIsRead() throws IOException {
    assertEquals("4=2.00 8=2.10", times(read("\"Size\";\"Avg Latency(us)\"\r\n4;2\r\n8;2,1\r\n")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ,   | 1K,9.5,Pass
          ,   | 1 KB,9.5,Pass
          ,   | "1,024",9.5,Pass
          ,   | 1,024,9.5,Pass
          ,   | 1.05E+06,9.5,Pass
          ,   | 1024.0,9.5,Pass
          ,   | -16,9.5,Pass
          ,   | ,9.5,Pass
          ,   | ####,9.5,Pass
          ,   | abc,9.5,Pass
          ;   | 1.024;9,5;Pass
          ;   | 1 024;9,5;Pass
          ` ` | 1.05E+06 9.50 Pass
          ` ` | 1,024 9.50 Pass
          """)
  void aRowWhoseSizeIsNoPlainNumberIsAGap(String separator, String row) throws IOException {
    String table = "# Size,Avg Latency(us),Validation\n4,2.00,Pass\nROW\n8,2.10,Pass\n";
    SeriesFile file = read(table.replace(",", separator).replace("ROW", row));
    assertEquals("4=2.00 8=2.10", times(file));
    assertEquals(List.of("line 3"), file.gaps().stream().map(gap -> gap.split(":")[0]).toList());
  }

  @Test
  void aSpreadsheetsAverageIsToldOfButIsNoGap() throws IOException {
    SeriesFile file = read("Size,Avg Latency(us)\n4,2\n8,3\n,\nAverage,2.5\n");
    assertEquals("4=2.00 8=3.00", times(file));
    assertEquals(1, file.notes().size());
    assertEquals(List.of(), file.gaps());
  }

  @Test
  void eachGroupOfImbIsATable() throws IOException {
    String text =
        """
        # Benchmarking Multi-PingPong
        # ( 2 groups of 2 processes each running simultaneous )
        # Group 0: 0 1
        # Group 1: 2 3
        Group #bytes #repetitions t[usec] Mbytes/sec
        0 0 1000 1.00 0.00
        1 0 1000 2.00 0.00

        0 8 1000 1.10 7.27
        1 8 1000 2.10 3.81
        """;
    assertEquals("0=1.00 8=1.10 / 0=2.00 8=2.10", times(read(text)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "# OSU MPI Odd Test v9\n# Length Speed\n1 2.00\n",
        "# OSU MPI Odd Test v9\n# Size Wait(us)\n1 2.00\n",
        "# OSU MPI Odd Test v9\n# Size Latency (us)\n",
        "# Benchmarking Odd\n# #processes = 2\n#items t[usec]\n1 2.00\n"
      })
  void aTableThatCannotBeReadIsNamed(String table) throws IOException {
    for (String text : List.of(table + LATENCY, LATENCY + table)) {
      SeriesFile log = read("Running the OSU latency test\n" + text);
      assertEquals("1=1.50 2=1.60", times(log));
      assertEquals(1, log.gaps().size(), log.gaps().toString());
      assertTrue(log.gaps().get(0).contains("Odd") && log.notes().containsAll(log.gaps()));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "Size Avg Latency(us) Validation, 8 2.00 Pass, 0",
    "Size Avg Latency(us) Validation, 8 2.00 Fail, 1",
    "#bytes #repetitions t[usec] Mbytes/sec defects, 8 1000 2.00 4.00 0.00, 0",
    "#bytes #repetitions t[usec] Mbytes/sec defects, 8 1000 2.00 4.00 3.00, 1"
  })
  void aFailedDataCheckIsKept(String heading, String row, int failures) throws IOException {
    assertEquals(failures, read(heading + "\n" + row + "\n").failedChecks().size());
  }

  @Test
  void damagedTextIsRefusedOrEqualsItself() throws IOException {
    Random random = new Random(1);
    byte[] letters = "0123456789 .,;#:*\n".getBytes(StandardCharsets.US_ASCII);
    try (Stream<Path> files = Files.list(TABLES)) {
      for (Path file : files.sorted().toList()) {
        for (int round = 0; round < 100; round++) {
          byte[] bytes = Files.readAllBytes(file);
          for (int i = 0; i < 4; i++) {
            bytes[random.nextInt(bytes.length)] = letters[random.nextInt(letters.length)];
          }
          assertDoesNotThrow(
              () -> TablesFuzzTarget.fuzzerTestOneInput(bytes),
              () -> new String(bytes, StandardCharsets.UTF_8));
        }
      }
    }
  }

  private static List<String> names(String file) throws IOException {
    return SeriesFiles.read(TABLES.resolve(file)).stream().map(Series::name).toList();
  }

  private static String times(SeriesFile file) {
    return file.series().stream()
        .map(
            series ->
                series.points().stream()
                    .map(
                        p ->
                            String.format(
                                Locale.ROOT, "%d=%.2f", p.bytes(), p.time().typical(false)))
                    .collect(Collectors.joining(" ")))
        .collect(Collectors.joining(" / "));
  }

  private static SeriesFile read(String text) throws IOException {
    return TextTables.read(
        Path.of("job.out"), new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)));
  }
}
