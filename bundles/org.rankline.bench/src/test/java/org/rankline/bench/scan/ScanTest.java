package org.rankline.bench.scan;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.rankline.bench.scan.ScanVerdict.Outcome.FAIL;
import static org.rankline.bench.scan.ScanVerdict.Outcome.INCONCLUSIVE;
import static org.rankline.bench.scan.ScanVerdict.Outcome.PASS;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Faults planted in seeded noise, and output that was cut short. */
class ScanTest {
  private final Random random = new Random(1);

  @ParameterizedTest
  @ValueSource(ints = {3, 4, 5, 16, 256})
  void findsWhatWasPlantedAndNothingElse(int hosts) {
    assertEquals(List.of(), found(scan(hosts, 0.03, (a, b) -> 1.0)));
    assertEquals(
        List.of("0 <-> 2"), found(scan(hosts, 0.03, (a, b) -> a == 0 && b == 2 ? 2.0 : 1)));
    assertEquals(List.of("1"), found(scan(hosts, 0.03, (a, b) -> a == 1 || b == 1 ? 2.0 : 1)));
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 4, 5, 16, 100})
  void healthyScansPass(int hosts) {
    for (int attempt = 0; attempt < 20; attempt++) {
      assertEquals(PASS, outcome(scan(hosts, 0.03, (a, b) -> 1.0)));
    }
  }

  @ParameterizedTest
  @CsvSource({"4, 2", "6, 3", "7, 4", "64, 32", "64, 16", "64, 2", "200, 100"})
  void groupsWithHalfTheRateBetweenThemFailAndNoNodeIsBlamed(int hosts, int group) {
    Scan scan = scan(hosts, 0.01, (a, b) -> a / group == b / group ? 1.0 : 2);
    assertEquals(FAIL, outcome(scan));
    Outliers outliers = Outliers.of(scan, Outliers.DEFAULT_TOLERANCE);
    assertEquals(1, outliers.typical(), 0.05);
    scan.links().forEach(l -> assertEquals(l.a() / group != l.b() / group, outliers.isSlow(l)));
    if (hosts % group == 0) {
      assertEquals(List.of(), outliers.nodes());
    }
  }

  @Test
  void slowNodesAreNamedAlsoWhereTheyAreTheMajority() {
    assertEquals(
        Set.of("3", "4", "5", "6", "7"),
        Set.copyOf(found(scan(8, 0.01, (a, b) -> b > 2 ? 3.0 : 1))));
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 4, 8, 64})
  void linksFrom55To5160MegabytesFail(int hosts) {
    double last = hosts * (hosts - 1) / 2 - 1;
    AtomicInteger link = new AtomicInteger();
    Scan scan = scan(hosts, 0.02, (a, b) -> Math.pow(5160.0 / 55, link.getAndIncrement() / last));
    assertEquals(FAIL, outcome(scan));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.05, 0.1, 0.2, 0.4, 0.8, 1.6})
  void noiseNeverMakesBadNetworksPass(double noise) {
    for (int hosts = 4; hosts < 24; hosts++) {
      int half = hosts / 2;
      assertNotEquals(PASS, outcome(scan(hosts, noise, (a, b) -> a < half == b < half ? 1.0 : 2)));
      assertNotEquals(PASS, outcome(scan(hosts, noise, (a, b) -> a == 0 ? 3.0 : 1)));
    }
  }

  @Test
  void scatterAloneIsInconclusiveAndDoesNotHideWhatIsFarBeyondIt() {
    Scan scan = scan(32, 0, (a, b) -> 1.0);
    for (Scan.Link link : scan.links()) {
      Arrays.setAll(link.seconds(), each -> Math.exp(0.3 * random.nextGaussian()));
    }
    assertEquals(INCONCLUSIVE, outcome(scan));
    Arrays.fill(scan.links().get(0).seconds(), 20);
    assertEquals(List.of("0 <-> 1"), found(scan));
  }

  @Test
  void hostThatStallsInTwoCasesOfFiveDoesNotPass() {
    Scan scan = scan(8, 0.01, (a, b) -> 1.0);
    Arrays.fill(scan.links().get(0).seconds(), 0, 2, 30);
    assertEquals(PASS, outcome(scan));
    scan.linksByHost().get(5).forEach(link -> Arrays.fill(link.seconds(), 0, 2, 30));
    assertEquals(INCONCLUSIVE, outcome(scan));
  }

  @Test
  void oneFastLinkAmongSlowOnesDoesNotPass() {
    assertEquals(INCONCLUSIVE, outcome(scan(16, 0.01, (a, b) -> b == 1 ? 1.0 : 10)));
  }

  @Test
  void whatCouldNotShowAnOutlierIsInconclusive() {
    assertEquals(INCONCLUSIVE, outcome(scan(2, 0.01, (a, b) -> 1.0)));
    Scan whole = scan(4, 0.01, (a, b) -> 1.0);
    assertEquals(INCONCLUSIVE, outcome(new Scan(whole.hosts(), 8, 1, whole.links().subList(0, 4))));
    assertEquals(
        INCONCLUSIVE, outcome(new Scan(List.of("n/0", "n/1", "n/2", "n/3"), 8, 1, whole.links())));
  }

  @Test
  void slowLinkFailsAlsoIfTheScanWasCutShort() {
    Scan whole = scan(6, 0.01, (a, b) -> b == 1 ? 5.0 : 1);
    assertEquals(FAIL, outcome(new Scan(whole.hosts(), 8, 1, whole.links().subList(0, 9))));
  }

  @Test
  void aLinkThatWasOnlyDisturbedIsNeitherSlowNorHealthy() {
    Scan scan = scan(8, 0.01, (a, b) -> 1.0);
    double[] seconds = scan.links().get(0).seconds();
    seconds[0] = 50;
    seconds[1] = 50;
    seconds[2] = 50;
    assertEquals(List.of(), found(scan));
    assertEquals(INCONCLUSIVE, outcome(scan));
  }

  @Test
  void outputThatEndsEarlyKeepsItsFinishedRounds() {
    AtomicInteger rounds = new AtomicInteger();
    ScanRecords records = new ScanRecords(2, rounds::incrementAndGet);
    assertTrue(records.scan().isEmpty());
    for (String line :
        "scan 8 1 4,node a,node b,node c,node d,link 0 3 0 1 2,link 1 2 0 3 5,link 0 1 0 7"
            .split(",")) {
      records.take(List.of(line.split(" ")));
    }
    Scan scan = records.scan().orElseThrow();
    assertEquals(1, rounds.get());
    assertEquals(List.of(1.5, 4.0), scan.links().stream().map(Scan.Link::time).toList());
    assertFalse(scan.isComplete());
  }

  private Scan scan(int hosts, double noise, BiFunction<Integer, Integer, Double> time) {
    List<Scan.Link> links = new ArrayList<>();
    for (int a = 0; a < hosts; a++) {
      for (int b = a + 1; b < hosts; b++) {
        double own = time.apply(a, b) * Math.exp(noise * random.nextGaussian());
        links.add(
            new Scan.Link(
                a,
                b,
                DoubleStream.generate(() -> own * Math.exp(noise * random.nextGaussian()))
                    .limit(5)
                    .toArray()));
      }
    }
    return new Scan(IntStream.range(0, hosts).mapToObj(String::valueOf).toList(), 8, 1, links);
  }

  private static ScanVerdict.Outcome outcome(Scan scan) {
    return ScanVerdict.of(scan, Outliers.of(scan, Outliers.DEFAULT_TOLERANCE)).outcome();
  }

  private static List<String> found(Scan scan) {
    Outliers outliers = Outliers.of(scan, Outliers.DEFAULT_TOLERANCE);
    List<String> names = new ArrayList<>();
    outliers.nodes().forEach(node -> names.add(scan.hosts().get(node.host())));
    outliers.links().forEach(link -> names.add(scan.name(link)));
    return names;
  }
}
