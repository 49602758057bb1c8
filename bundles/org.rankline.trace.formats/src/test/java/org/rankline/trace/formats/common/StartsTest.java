package org.rankline.trace.formats.common;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class StartsTest {
  @Test
  void behavesAsAStackForEachKey() throws IOException {
    Random random = new Random(1);
    Starts starts = new Starts();
    Map<List<Integer>, Deque<Long>> model = new HashMap<>();
    int[] timelines = {0, 1, 64, 40_000};
    for (long time = 0; time < 50_000; time++) {
      int timeline = timelines[random.nextInt(timelines.length)];
      int category = random.nextInt(2);
      int communicator = random.nextInt(2);
      Deque<Long> open =
          model.computeIfAbsent(List.of(timeline, category, communicator), k -> new ArrayDeque<>());
      if (random.nextInt(5) < (time / 500 % 2 == 0 ? 4 : 1)) {
        starts.add(timeline, category, communicator, time, -time);
        open.push(time);
      } else {
        assertEquals(!open.isEmpty(), starts.take(timeline, category, communicator));
        if (!open.isEmpty()) {
          assertEquals(open.pop(), starts.time);
          assertEquals(-starts.time, starts.value);
        }
      }
    }
    List<Long> left = new ArrayList<>();
    starts.forEach((timeline, category, time, value) -> left.add(time));
    left.sort(null);
    assertEquals(model.values().stream().flatMap(Deque::stream).sorted().toList(), left);
  }
}
