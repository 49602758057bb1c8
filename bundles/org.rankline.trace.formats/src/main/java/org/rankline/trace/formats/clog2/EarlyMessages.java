package org.rankline.trace.formats.clog2;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.rankline.trace.formats.common.Keys;
import org.rankline.trace.model.Limits;

/**
 * Sends and receives whose peer has yet to announce its rank in the communicator. A rank may use a
 * new communicator while another has not returned from making it.
 */
final class EarlyMessages {
  /** A message end, to be given once its peer's world rank is known. */
  interface End {
    void give(int peer) throws IOException;
  }

  private final Members members;

  /** By the peer's communicator and rank. */
  private final Map<Long, List<End>> waiting = new LinkedHashMap<>();

  private int count;

  EarlyMessages(Members members) {
    this.members = members;
  }

  void add(int communicator, int rank, End end) {
    waiting.computeIfAbsent(Keys.of(communicator, rank), key -> new ArrayList<>(1)).add(end);
    if (++count > Limits.PENDING) {
      throw new Limits.Exceeded(Limits.PENDING, "messages whose peer is not announced");
    }
  }

  /** Gives the ends that wait for this member, if it is now known. */
  void release(int communicator, int rank) throws IOException {
    if (count > 0 && members.isAnnounced(communicator, rank)) {
      give(Keys.of(communicator, rank));
    }
  }

  /** Gives the rest, whose peers are taken to have their world ranks. */
  void finish() throws IOException {
    for (long member : List.copyOf(waiting.keySet())) {
      give(member);
    }
  }

  private void give(long member) throws IOException {
    List<End> ends = Objects.requireNonNullElse(waiting.remove(member), List.of());
    count -= ends.size();
    for (End end : ends) {
      end.give(members.worldRank(Keys.high(member), Keys.low(member)));
    }
  }
}
