package org.rankline.bench.file;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankline.bench.Figures;
import org.rankline.bench.Point;
import org.rankline.bench.Row;
import org.rankline.bench.Series;
import org.rankline.bench.SeriesFile;
import org.rankline.bench.Traffic;

class SeriesFilesTest {
  private static final Path ROOT = Path.of(System.getProperty("rankline.root"));
  private static final Path LOG = ROOT.resolve("testdata/bench/job.log");
  private static final String BANDWIDTH = "# OSU MPI Bandwidth Test\n# Size Bandwidth (MB/s)\n";

  @TempDir Path folder;

  @Test
  void percentilesOfOneToTwoHundred() {
    double[] seconds = IntStream.range(0, 200).mapToDouble(i -> 200 - i).toArray();
    Point point = Point.of(new Row(8, 198_000_000, new double[][] {seconds}));
    assertEquals(100.5e6, point.time().median().getAsDouble());
    assertEquals(198e6, point.time().p99().getAsDouble());
    assertEquals(1, point.rate().p99().getAsDouble(), 1e-12);
  }

  @Test
  void aJobLogGivesEachTable() throws IOException {
    SeriesFile log = SeriesFiles.open(LOG);
    assertEquals(List.of(), log.notes());
    List<Series> tables = log.series();
    assertEquals(
        List.of(
            Traffic.STREAM,
            Traffic.PING_PONG,
            Traffic.PING_PONG,
            Traffic.OTHER,
            Traffic.ALLREDUCE,
            Traffic.PING_PONG),
        tables.stream().map(Series::traffic).toList());
    assertEquals(
        new Series.Summary(
            OptionalDouble.empty(),
            OptionalDouble.of(8000),
            OptionalLong.of(4096),
            OptionalLong.of(2048)),
        tables.get(0).summary());
    assertEquals(Figures.ABSENT, tables.get(0).points().get(0).time());
    assertEquals(Figures.ABSENT, tables.get(1).points().get(0).rate());
    assertEquals(OptionalDouble.of(2.75), tables.get(1).points().get(0).time().p99());
    assertEquals(OptionalDouble.of(10000), tables.get(2).summary().peakRate());
    assertEquals(OptionalDouble.of(1.1), tables.get(3).summary().latency());
    assertEquals(OptionalInt.of(4), tables.get(4).pes());
    assertEquals(OptionalDouble.of(3), tables.get(4).summary().latency());
    assertEquals(OptionalDouble.of(1.35), tables.get(5).summary().latency());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", " 0: ", "[0] ", "[1,0]<stdout>:", "n01: ", "> ", "2024-05-01T10:00:%02dZ "})
  void prefixesBomAndCrlfChangeNothing(String prefix) throws IOException {
    for (Path clean : List.of(LOG, ROOT.resolve("testdata/report/overflow.txt"))) {
      StringBuilder text = new StringBuilder().appendCodePoint(0xFEFF);
      int second = 0;
      for (String line : Files.readAllLines(clean)) {
        text.append(prefix.formatted(second++)).append(line).append("\r\n3: a warning\r\n");
      }
      assertEquals(SeriesFiles.read(clean), open(text.toString()).series());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"pingpong", "stream", "several-reports", "overflow", "tiny-and-zero"})
  void whatFortranPrintedAgreesWithItsTimings(String name) throws IOException {
    List<Series> raw = SeriesFiles.read(ROOT.resolve("testdata/report/" + name + ".json"));
    List<Series> text = SeriesFiles.read(ROOT.resolve("testdata/report/" + name + ".txt"));
    assertEquals(raw.size(), text.size());
    for (int i = 0; i < raw.size(); i++) {
      for (Point point : raw.get(i).points()) {
        if (point.bytes() < 100_000_000) {
          Point read = text.get(i).at(point.bytes()).orElseThrow();
          assertPrinted(point.time().mean(), read.time().mean(), 999999.95, 0.0501);
          assertPrinted(point.time().max(), read.time().max(), 999999.95, 0.0501);
          assertPrinted(point.rate().min(), read.rate().min(), 9999999.5, 0.501);
          assertEquals(OptionalDouble.empty(), read.time().median());
        }
      }
    }
  }

  @Test
  void interleavedWritersKeepTheirRows() throws IOException {
    String text =
        BANDWIDTH.replaceAll("(.+\n)", "a: $1b: $1") + "a: 1 1.00\nb: 1 5.00\na: 2 2.00\n";
    assertEquals(
        List.of(2.0, 5.0),
        open(text).series().stream().map(s -> s.summary().peakRate().getAsDouble()).toList());
  }

  @Test
  void mebibytesOfAnOldImbAreConverted() throws IOException {
    String text = "#bytes #repetitions t[usec] Mbytes/sec\n1048576 40 1000.00 1000.00\n";
    assertEquals(1048.576, open(text).series().get(0).summary().peakRate().getAsDouble(), 1e-9);
  }

  @Test
  void aCutRowIsNamedAndLeftOut() throws IOException {
    SeriesFile cut = open(BANDWIDTH + "1 100.00\n2 20");
    assertEquals(1, cut.series().get(0).points().size());
    assertTrue(cut.notes().get(0).startsWith("line 4: left out"), cut.notes().toString());
    String message = assertThrows(IOException.class, () -> open(BANDWIDTH + "1 1,5")).getMessage();
    assertTrue(message.contains("line 3") && message.contains("comma"), message);
  }

  private static void assertPrinted(
      OptionalDouble raw, OptionalDouble read, double tooWide, double rounding) {
    if (raw.orElse(tooWide) >= tooWide) {
      assertEquals(OptionalDouble.empty(), read);
    } else {
      assertEquals(raw.getAsDouble(), read.getAsDouble(), rounding);
    }
  }

  private SeriesFile open(String text) throws IOException {
    return SeriesFiles.open(Files.writeString(folder.resolve("job.out"), text));
  }
}
