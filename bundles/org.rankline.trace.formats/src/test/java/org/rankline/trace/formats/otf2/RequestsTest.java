package org.rankline.trace.formats.otf2;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.rankline.trace.formats.otf2.Requests.Kind;
import org.rankline.trace.formats.otf2.Requests.Request;

/** The table that turns an archive's ids into requests. */
class RequestsTest {
  @Test
  void agreesWithAMap() {
    Random random = new Random(1);
    Requests requests = new Requests(1000);
    Map<Long, Request> open = new HashMap<>();
    for (int step = 0; step < 20_000; step++) {
      long id = random.nextInt(300);
      if (random.nextInt(100) < (step < 10_000 ? 70 : 30)) {
        open.put(id, requests.begin(Kind.SEND, id, 0));
      } else {
        assertSame(open.remove(id), requests.end(Kind.SEND, id, 0));
      }
    }
  }

  @Test
  void threadsThatShareAnIdEndTheirOwnRequestOrElseTheOldest() {
    Requests requests = new Requests(64);
    List<Request> begun = new ArrayList<>();
    for (int timeline = 0; timeline < 4; timeline++) {
      begun.add(requests.begin(Kind.SEND, 7, timeline));
    }
    Request again = requests.begin(Kind.SEND, 7, 0);
    assertSame(begun.get(2), requests.end(Kind.SEND, 7, 2));
    assertSame(begun.get(1), requests.end(Kind.SEND, 7, 9));
    assertSame(again, requests.end(Kind.SEND, 7, 0));
    assertSame(begun.get(3), requests.end(Kind.SEND, 7, 0));
    assertNull(requests.end(Kind.SEND, 7, 0));
  }

  @Test
  void theOldestRequestIsForgottenWhenTooManyAreOpen() {
    Requests requests = new Requests(2000);
    for (int id = 0; id <= 2000; id++) {
      requests.begin(Kind.SEND, id, 0);
    }
    assertNull(requests.end(Kind.SEND, 0, 0));
    assertEquals(2, requests.end(Kind.SEND, 1, 0).number);
  }
}
