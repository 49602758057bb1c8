package org.rankline.bench.scan;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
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

  @Test
  void noiseRaisesTheLimit() {
    assertEquals(List.of("3 <-> 9"), found(scan(32, 0.3, (a, b) -> a == 3 && b == 9 ? 20.0 : 1)));
  }

  @Test
  void aLinkThatWasOnlyDisturbedIsNotSlow() {
    Scan scan = scan(8, 0.01, (a, b) -> 1.0);
    double[] seconds = scan.links().get(0).seconds();
    seconds[0] = 50;
    seconds[1] = 50;
    seconds[2] = 50;
    assertEquals(List.of(), found(scan));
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

  private static List<String> found(Scan scan) {
    Outliers outliers = Outliers.of(scan, Outliers.DEFAULT_TOLERANCE);
    List<String> names = new ArrayList<>();
    outliers.nodes().forEach(node -> names.add(scan.hosts().get(node.host())));
    outliers.links().forEach(link -> names.add(scan.name(link)));
    return names;
  }
}
