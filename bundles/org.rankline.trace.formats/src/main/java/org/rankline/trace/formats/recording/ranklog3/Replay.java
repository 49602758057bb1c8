package org.rankline.trace.formats.recording.ranklog3;

import java.io.IOException;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.rankline.trace.formats.recording.run.DamageException;
import org.rankline.trace.formats.recording.run.Rank;
import org.rankline.trace.formats.recording.run.RankClock;
import org.rankline.trace.formats.recording.run.RankStreams;

/**
 * Replays the threads of one rank, interleaved by time. Damage ends only the thread that has it.
 */
final class Replay {
  private static final int REPORT_RECORDS = 1 << 14;

  private final RankStreams streams;
  private final SortedMap<Integer, ThreadReplay> threads = new TreeMap<>();
  private final Blocks blocks;
  private final RankClock clock;
  private final Pauses pauses;
  private final long stopped;
  private final long seen;
  private Optional<DamageException> damage = Optional.empty();

  /**
   * @param stopped the reading of the rank's clock at which its timeline stopped, or 0
   * @param seen one at which it was alive
   */
  Replay(
      Rank rank,
      Definitions definitions,
      RankStreams streams,
      Blocks blocks,
      long stopped,
      long seen) {
    this.streams = streams;
    this.stopped = stopped;
    this.seen = seen;
    this.blocks = blocks;
    clock = rank.clock;
    pauses = new Pauses(stopped);
    Operations operations = new Operations(rank, definitions, streams);
    blocks.threads.forEach(
        (thread, own) ->
            threads.put(
                thread,
                new ThreadReplay(
                    own, streams.stream(thread), operations, clock, streams.stacks(), pauses)));
    for (Blocks.OfThread own : blocks.threads.values()) {
      if (damage.isEmpty() && !rank.mayRun) {
        damage = own.pieces.hole();
      }
    }
  }

  void run(long fileBytes) throws IOException {
    try {
      Contexts.read(blocks.definitions, streams.codes(), streams.stacks());
    } catch (DamageException e) {
      note(e);
    }
    PriorityQueue<ThreadReplay> queue =
        new PriorityQueue<>(Comparator.comparingLong(ThreadReplay::nextTime));
    for (ThreadReplay thread : threads.values()) {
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
    try {
      new Samples(streams, clock, pauses).read(blocks.definitions);
    } catch (DamageException e) {
      note(e);
    }
    finish();
  }

  private void note(DamageException found) {
    damage = damage.or(() -> Optional.of(found));
  }

  private boolean step(ThreadReplay thread, boolean give) throws IOException {
    try {
      return thread.step(give);
    } catch (DamageException e) {
      note(e);
      thread.abandon();
      return false;
    }
  }

  private void finish() throws IOException {
    if (stopped != 0 && !threads.isEmpty()) {
      long time =
          threads.values().stream().mapToLong(ThreadReplay::nextTime).reduce(stopped, Math::max);
      for (ThreadReplay thread : threads.values()) {
        thread.closeCalls(time);
      }
      threads.values().iterator().next().stop(time);
    }
    for (Map.Entry<Integer, ThreadReplay> thread : threads.entrySet()) {
      streams.reach(thread.getValue().finish(stopped != 0, seen));
      thread.getValue().openCall().ifPresent(call -> streams.endsIn(thread.getKey(), call));
    }
  }

  /**
   * After the run of a rank that did not finish, says where its threads were.
   *
   * @param faulted the thread whose own fault ended the rank, or -1
   */
  void giveLastStacks(int faulted) {
    Set<Integer> known = new TreeSet<>(streams.timelines().keySet());
    if (blocks.lastStacks.containsKey(faulted)) {
      // Only so can a reader of the trace tell which thread it was.
      known.clear();
      known.add(faulted);
    }
    for (int thread : known) {
      LastStack seenAt = blocks.lastStacks.getOrDefault(thread, LastStack.NONE);
      ThreadReplay replay = threads.get(thread);
      int context =
          replay == null
              ? streams.stacks().stack(seenAt.context())
              : replay.lastStack(seenAt, thread == faulted);
      if (context != 0) {
        streams.lastStack(thread, context);
      }
    }
  }

  Optional<DamageException> damage() {
    return damage;
  }
}
