package org.rankline.trace.formats.otf2;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The tables behind the pairing of requests and messages. */
class PairingPartsTest {
  @Test
  void chainsAgreeWithAList() {
    Random random = new Random(1);
    Chains<Half> chains = new Chains<>();
    List<Half> list = new ArrayList<>();
    for (int step = 0; step < 20_000; step++) {
      if (list.isEmpty() || random.nextInt(100) < (step < 10_000 ? 55 : 40)) {
        Half half = new Half(true, random.nextInt(300));
        chains.add(half, Chains.hash(half.request));
        list.add(half);
      } else {
        Half half = list.remove(random.nextInt(list.size()));
        assertEquals(1, occurrences(chains, half));
        chains.remove(half);
        assertEquals(0, occurrences(chains, half));
      }
      assertEquals(list.size(), chains.size());
      assertSame(list.isEmpty() ? null : list.get(0), chains.oldest());
    }
  }

  @Test
  void threadsThatShareAnIdEndTheirOwnRequestOrElseTheOldest() throws IOException {
    Requests requests = new Requests(null, 64);
    List<Half> begun = new ArrayList<>();
    for (int timeline = 0; timeline < 4; timeline++) {
      begun.add(requests.begin(true, 7, timeline));
    }
    Half again = requests.begin(true, 7, 0);
    assertSame(begun.get(2), requests.end(7, 2));
    assertSame(begun.get(1), requests.end(7, 9));
    assertSame(again, requests.end(7, 0));
    assertSame(begun.get(3), requests.end(7, 0));
    assertNull(requests.end(7, 0));
  }

  @Test
  void theOldestRequestIsForgottenWhenTooManyAreOpen() throws IOException {
    Requests requests = new Requests(null, 2000);
    for (int id = 0; id <= 2000; id++) {
      requests.begin(true, id, 0);
    }
    assertNull(requests.end(0, 0));
    assertEquals(2, requests.end(1, 0).request);
  }

  private static int occurrences(Chains<Half> chains, Half half) {
    int count = 0;
    for (Half each = chains.chain(Chains.hash(half.request)); each != null; each = each.chained) {
      count += each == half ? 1 : 0;
    }
    return count;
  }
}
