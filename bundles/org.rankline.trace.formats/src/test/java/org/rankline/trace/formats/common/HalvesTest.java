package org.rankline.trace.formats.common;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the table against a map of deques, while it grows and empties again. */
class HalvesTest {
  private static final int STEPS = 60_000;

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 12, 40})
  void behavesAsAMapOfDeques(int spread) {
    Random random = new Random(spread);
    Halves halves = new Halves();
    Map<List<Integer>, Deque<Long>> model = new HashMap<>();
    for (long time = 0; time < STEPS; time++) {
      int a = random.nextInt(spread);
      int b = random.nextInt(spread);
      int c = random.nextInt(spread);
      Deque<Long> list = model.computeIfAbsent(List.of(a, b, c), key -> new ArrayDeque<>());
      if (random.nextInt(STEPS) < time) {
        int half = halves.take(a, b, c);
        assertEquals(list.poll(), half == Halves.NONE ? null : Long.valueOf(halves.time(half)));
      } else if (random.nextBoolean()) {
        halves.add(a, b, c, true, 0, time, 0);
        list.addFirst(time);
      } else {
        halves.add(a, b, c, false, 0, time, 0);
        list.addLast(time);
      }
    }
    assertEquals(
        model.values().stream().flatMap(Deque::stream).sorted().toList(),
        Arrays.stream(halves.remaining()).mapToObj(half -> halves.time(half)).sorted().toList());
  }
}
