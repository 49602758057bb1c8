package org.rankline.bench.compare;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.rankline.bench.compare.Judgement.Outcome.FAIL;
import static org.rankline.bench.compare.Judgement.Outcome.INCONCLUSIVE;
import static org.rankline.bench.compare.Judgement.Outcome.PASS;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankline.bench.Report;
import org.rankline.bench.ReportText;
import org.rankline.bench.Result;
import org.rankline.bench.Row;
import org.rankline.bench.SeriesFile;
import org.rankline.bench.compare.Judgement.Outcome;
import org.rankline.bench.file.SeriesFiles;

class JudgementTest {
  private static final Path BASE =
      Path.of(System.getProperty("rankline.root"), "testdata/bench/verdicts/base.json");
  private static final String IMB_TIMES =
      "#bytes #repetitions t_min[usec] t_max[usec] t_avg[usec]\n8 1000 1.00 3.00 2.00\n";

  private final Random random = new Random(7);

  @Test
  void aRerunWithSomeJitterAndAStrayCasePasses() {
    for (int round = 0; round < 200; round++) {
      int stray = random.nextInt(100);
      SeriesFile base = run(i -> 1 + 0.02 * random.nextGaussian());
      SeriesFile rerun = run(i -> i == stray ? 40 : 1.02 + 0.02 * random.nextGaussian());
      assertEquals(PASS, outcome(base, rerun));
    }
  }

  @Test
  void noScatterMakesASlowdownPass() throws IOException {
    for (int round = 0; round < 100; round++) {
      double width = 3 * random.nextDouble();
      SeriesFile base = run(i -> Math.exp(width * random.nextGaussian()));
      assertNotEquals(PASS, outcome(base, run(i -> 1.3 * Math.exp(width * random.nextGaussian()))));
      SeriesFile flapping = run(i -> 3 + 27 * random.nextDouble());
      assertEquals(FAIL, outcome(run(i -> 1), flapping));
      assertEquals(FAIL, outcome(printed(run(i -> 1)), printed(flapping)));
    }
  }

  @Test
  void aStallAtEverySizeIsNoStrayCase() {
    assertEquals(INCONCLUSIVE, outcome(run(i -> 1), run(i -> i % 5 == 2 ? 30 : 1)));
  }

  @ParameterizedTest
  @CsvSource({
    "'\"finished\"', '\"failed\"', INCONCLUSIVE",
    "'\"finished\"', '\"cancelled\"', INCONCLUSIVE",
    "cn002, cn001, INCONCLUSIVE",
    "cn002, cn003, PASS",
    "'\"finished\", \"failure\": \"', '\"failed\", \"failure\": \"Rank 1 on cn002 received damaged data from rank 0', FAIL"
  })
  void equalFiguresAreNotEnough(String old, String changed, Outcome outcome) throws IOException {
    String json = Files.readString(BASE);
    assertEquals(outcome, outcome(text(json), text(json.replace(old, changed))));
  }

  @ParameterizedTest
  @CsvSource({
    "Broadcast, Broadcast, Bcast",
    "Allreduce, Allreduce, Allreduce",
    "All-to-all, All-to-All Personalized Exchange, Alltoall"
  })
  void collectivesArePairedByTheirMethod(String ours, String osuName, String imbName)
      throws IOException {
    SeriesFile overlapping = twoRanks(ours, false);
    SeriesFile separated = twoRanks(ours, true);
    String osu = "# OSU MPI " + osuName + " Latency Test v7.4\n# Size Avg Latency(us)\n8 ";
    String imb = "# Benchmarking " + imbName + "\n# #processes = 2\n" + IMB_TIMES;
    assertEquals(PASS, outcome(overlapping, overlapping));
    assertEquals(PASS, outcome(separated, printed(separated)));
    assertEquals(INCONCLUSIVE, outcome(overlapping, printed(separated)));
    for (SeriesFile other : List.of(separated, text(osu + "2.00\n"), text(imb))) {
      assertEquals(List.of(), Judgement.of(overlapping, other, 10).comparisons());
      assertEquals(List.of(), Judgement.of(other, printed(overlapping), 10).comparisons());
      assertEquals(PASS, outcome(other, separated));
    }
    // The slowest rank takes 3 microseconds, but OSU's figure is the mean of the ranks.
    assertEquals(FAIL, outcome(separated, text(osu + "3.00\n")));
    assertEquals(INCONCLUSIVE, outcome(separated, text("# ./IMB-MPI1 -sync off\n" + imb)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          OSU MPI Latency Test                             | OSU MPI Latency Test;Datatype: MPI_CHAR.   | 1
          OSU MPI Latency Test                             | OSU MPI Latency Test;Datatype: MPI_INT.    | 0
          OSU MPI Latency Test                             | OSU MPI-CUDA Latency Test                  | 0
          OSU MPI Latency Test | OSU MPI-CUDA Latency Test;Send Buffer on HOST (H) and Receive Buffer on HOST (H) | 1
          OSU MPI Latency Test                             | OSU MPI Multi Latency Test                 | 0
          OSU MPI Latency Test                             | Benchmarking PingPong;#processes = 2       | 1
          OSU MPI Latency Test                             | Benchmarking PingPong;#processes = 8       | 0
          OSU MPI Latency Test                             | Benchmarking PingPongAnySource             | 0
          OSU MPI Barrier Latency Test                     | Benchmarking Barrier;#processes = 8        | 1
          OSU Put Test;Synchronization: MPI_Win_flush      | OSU Put Test;Synchronization: MPI_Win_fence | 0
          OSU MBW Test;[ pairs: 2 ] [ window size: 64 ]    | OSU MBW Test;[ pairs: 2 ] [ window size: 8 ] | 0
          Benchmarking Put;MODE: AGGREGATE                 | Benchmarking Put;MODE: NON-AGGREGATE       | 0
          Benchmarking Multi-X;( 2 groups of 2 processes ) | Benchmarking Multi-X;( 4 groups of 2 processes ) | 0
          Benchmarking PingPong                            | IMB-MPI1 -off_cache 32;Benchmarking PingPong | 0
          """)
  void onlyTheSameMeasureIsPaired(String before, String after, int pairs) throws IOException {
    Judgement judgement = Judgement.of(text(table(before, 2)), text(table(after, 2)), 10);
    assertEquals(pairs, judgement.comparisons().size());
    assertEquals(pairs == 1 ? PASS : INCONCLUSIVE, judgement.outcome());
  }

  @Test
  void theOrderOfTablesDecidesNothing() throws IOException {
    String fast = table("OSU MPI Latency Test", 1);
    String slow = table("OSU MPI Latency Test", 5);
    assertEquals(PASS, outcome(text(fast + slow), text(slow + fast)));
    assertEquals(FAIL, outcome(text(fast + slow), text(slow + slow)));
    assertEquals(FAIL, outcome(text(fast), text(fast + slow)));
    assertEquals(INCONCLUSIVE, outcome(text(fast + slow), text(slow)));
  }

  @Test
  void aTableThatFitsTwoMeasuresIsPairedWithNeither() throws IOException {
    SeriesFile osu = text(table("OSU MPI Broadcast Latency Test", 2));
    SeriesFile imb =
        text(
            table("Benchmarking Bcast;#processes = 2", 2)
                + table("Benchmarking Bcast;#processes = 4", 4));
    assertEquals(List.of(), Judgement.of(osu, imb, 10).comparisons());
    assertEquals(List.of(), Judgement.of(imb, osu, 10).comparisons());
  }

  /** A table of one row under these comment lines. */
  private static String table(String comments, int micros) {
    return ("# " + comments.replace(";", "\n# "))
        + (comments.startsWith("OSU")
            ? "\n# Size Latency (us)\n8 "
            : "\n#bytes #repetitions t[usec]\n8 1000 ")
        + micros
        + ".00\n";
  }

  /** A ping-pong of 20 sizes with 5 cases each, which are numbered through. */
  private static SeriesFile run(IntToDoubleFunction factor) {
    List<Row> rows = new ArrayList<>();
    for (int size = 0; size < 20; size++) {
      long bytes = 8L << size;
      double[] seconds = IntStream.range(5 * size, 5 * size + 5).mapToDouble(factor).toArray();
      Arrays.setAll(seconds, c -> seconds[c] * (2e-6 + bytes / 4e9));
      rows.add(new Row(bytes, bytes, new double[][] {seconds, seconds}));
    }
    return file(new Report("Ping-pong", 2, 100, 5, rows));
  }

  private static SeriesFile twoRanks(String title, boolean barrier) {
    Row row = new Row(8, 8, new double[][] {{1e-6}, {3e-6}});
    return file(new Report(title, 2, 100, 1, List.of(row), barrier));
  }

  private static SeriesFile file(Report report) {
    return SeriesFile.of(new Result(List.of(report), Optional.empty()));
  }

  private static SeriesFile printed(SeriesFile file) throws IOException {
    return text(ReportText.of(file.result().orElseThrow().reports()));
  }

  private static SeriesFile text(String text) throws IOException {
    return SeriesFiles.load(
        Path.of("job.out"), new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)));
  }

  private static Outcome outcome(SeriesFile base, SeriesFile run) {
    return Judgement.of(base, run, Comparison.DEFAULT_TOLERANCE).outcome();
  }
}
