package org.rankline.trace.formats.recording.ranklog3;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import org.rankline.trace.formats.recording.run.DamageException;
import org.rankline.trace.formats.recording.run.Rank;
import org.rankline.trace.formats.recording.run.RankStreams;

/**
 * Replays the threads of one rank, interleaved by time. Damage ends only the thread that has it.
 */
final class Replay {
  private static final int REPORT_RECORDS = 1 << 14;

  private final RankStreams streams;
  private final List<ThreadReplay> threads = new ArrayList<>();
  private final long stopped;
  private Optional<DamageException> damage = Optional.empty();

  /**
   * @param stopped the reading of the rank's clock at which its timeline stopped, or 0
   */
  Replay(Rank rank, Definitions definitions, RankStreams streams, Blocks blocks, long stopped) {
    this.streams = streams;
    this.stopped = stopped;
    Operations operations = new Operations(rank, definitions, streams);
    blocks.threads.forEach(
        (thread, own) ->
            threads.add(new ThreadReplay(own, streams.stream(thread), operations, rank.clock)));
    for (Blocks.OfThread own : blocks.threads.values()) {
      if (damage.isEmpty() && !rank.mayRun) {
        damage = own.pieces.hole();
      }
    }
  }

  void run(long fileBytes) throws IOException {
    PriorityQueue<ThreadReplay> queue =
        new PriorityQueue<>(Comparator.comparingLong(ThreadReplay::nextTime));
    for (ThreadReplay thread : threads) {
      if (step(thread, false)) {
        queue.add(thread);
      }
    }
    long read = 0;
    for (int given = 0; !queue.isEmpty(); ) {
      ThreadReplay thread = queue.remove();
      long until = queue.isEmpty() ? Long.MAX_VALUE : queue.element().nextTime();
      read -= thread.position();
      boolean more;
      do {
        more = step(thread, true);
        if (++given % REPORT_RECORDS == 0
            && !streams.advance((double) (read + thread.position()) / fileBytes)) {
          return;
        }
      } while (more && thread.nextTime() <= until);
      read += thread.position();
      if (more) {
        queue.add(thread);
      }
    }
    finish();
  }

  private boolean step(ThreadReplay thread, boolean give) throws IOException {
    try {
      return thread.step(give);
    } catch (DamageException e) {
      damage = damage.or(() -> Optional.of(e));
      thread.abandon();
      return false;
    }
  }

  private void finish() throws IOException {
    if (stopped != 0 && !threads.isEmpty()) {
      long time = threads.stream().mapToLong(ThreadReplay::nextTime).reduce(stopped, Math::max);
      for (ThreadReplay thread : threads) {
        thread.closeCalls(time);
      }
      threads.get(0).stop(time);
    }
    for (ThreadReplay thread : threads) {
      streams.reach(thread.finish(stopped != 0));
    }
  }

  Optional<DamageException> damage() {
    return damage;
  }
}
