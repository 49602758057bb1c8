package org.rankline.trace.analysis.run;

import java.io.IOException;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.links.Lifetimes;
import org.rankline.trace.analysis.links.Role;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.CallRecords;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.TimeRange;

/**
 * Infers from their MPI calls when the threads of one rank idled outside MPI.
 *
 * <ul>
 *   <li>A thread that makes the calls which the main thread makes is of its <em>team</em>. It idles
 *       from its own last call to the end of a call that only the main thread makes.
 *   <li>Any other thread is a <em>worker</em> if it spends time between its calls. Before the first
 *       it is taken to have worked for as long as it ever does between two.
 *   <li>The main thread idles at a <em>join</em> if a call that only it makes follows closely on a
 *       sibling's, or if it is silent for most of its life while a sibling makes calls.
 * </ul>
 */
final class IdleSearch {
  private static final int CHECK_EVERY = 1 << 14;

  /** A worker is between calls for at least one part in so many of its time. */
  private static final int WORKING = 50;

  /** Closely is within one part in so many of what both threads did before. */
  private static final int CLOSELY = 10;

  private static final long BEGINNING = TimeRange.ALL.from();
  private static final long END = TimeRange.ALL.to();

  /** Takes idle stretches in order, also those of no length. */
  interface Sink {
    void add(long from, long until, int releasedBy) throws IOException;
  }

  /** What a thread's calls say of it. */
  private static final class Habits {
    final Map<Integer, long[]> counts = new HashMap<>();
    long first = END;
    long last = BEGINNING;
    long between;
    long longest;
    boolean regions;
  }

  private final Query query;
  private final CallKinds kinds;
  private final Lifetimes lifetimes;
  private final int main;
  private final Progress progress;
  private final Map<Integer, Habits> habits = new TreeMap<>();

  /** The categories of the calls that threads other than the main one make. */
  private final BitSet shared = new BitSet();

  private final Set<Integer> team = new HashSet<>();
  private final Set<Integer> workers = new HashSet<>();

  IdleSearch(
      Query query,
      CallKinds kinds,
      Lifetimes lifetimes,
      int main,
      int[] threads,
      Progress progress) {
    this.query = query;
    this.kinds = kinds;
    this.lifetimes = lifetimes;
    this.main = main;
    this.progress = progress;
    Habits mains = study(main);
    for (int thread : threads) {
      if (thread != main) {
        Habits own = study(thread);
        habits.put(thread, own);
        own.counts.keySet().forEach(shared::set);
        if (isLike(own, mains)) {
          team.add(thread);
        } else if (own.counts.isEmpty()
            ? own.regions
            : own.between > (own.last - own.first) / WORKING) {
          workers.add(thread);
        }
      }
    }
  }

  private boolean isLike(Habits own, Habits mains) {
    return own.counts.keySet().stream().anyMatch(category -> !kinds.polls(category))
        && own.counts.entrySet().stream()
            .allMatch(
                calls -> {
                  long[] count = mains.counts.get(calls.getKey());
                  return count != null && 2 * count[0] >= calls.getValue()[0];
                });
  }

  private Habits study(int thread) {
    Habits own = new Habits();
    boolean polled = false;
    for (Cursor state = states(thread); state.next(); ) {
      check(state);
      int category = state.category();
      own.regions |= kinds.roles.of(category) == Role.USER;
      if (kinds.communicates(category) && state.start() >= own.last) {
        if (!own.counts.isEmpty()) {
          long gap = state.start() - own.last;
          long work = kinds.polls(category) ? workBefore(state, gap, polled) : gap;
          own.between += work;
          own.longest = Math.max(own.longest, work);
        }
        own.counts.computeIfAbsent(category, unused -> new long[1])[0]++;
        own.first = Math.min(own.first, state.start());
        own.last = state.end();
        polled = kinds.polls(category);
      }
    }
    return own;
  }

  /** Time between polls makes no thread a worker unless it is known to be work. */
  private static long workBefore(Cursor poll, long gap, boolean polled) {
    for (CallRecords record = poll.records(); record.next(); ) {
      if (record.type() == CallRecords.Type.BETWEEN_POLLS) {
        return Math.max(0, gap - record.idle() - record.untold());
      }
    }
    return polled ? 0 : gap;
  }

  boolean works(int thread) {
    return thread == main || team.contains(thread) || workers.contains(thread);
  }

  void find(int thread, Sink sink) throws IOException {
    Habits own = habits.get(thread);
    if (own == null) {
      joins(sink);
    } else if (team.contains(thread)) {
      serialSections(thread, sink);
      sink.add(own.last, END, Threads.NOBODY);
    } else if (own.counts.isEmpty()) {
      outsideRegions(thread, sink);
    } else {
      long born = own.first - (works(thread) ? own.longest : 0);
      sink.add(BEGINNING, Math.min(born, lifetimes.first(thread)), main);
      sink.add(lifetimes.last(thread), END, Threads.NOBODY);
    }
  }

  /** A thread without MPI calls, as OTF2 has them, works in its regions. */
  private void outsideRegions(int thread, Sink sink) throws IOException {
    long busy = BEGINNING;
    long rested = BEGINNING;
    for (Cursor state = states(thread); state.next(); ) {
      check(state);
      sink.add(busy, state.start(), main);
      busy = Math.max(busy, state.end());
      if (kinds.rests(state.category()) && state.start() >= rested) {
        sink.add(state.start(), state.end(), Threads.NOBODY);
        rested = state.end();
      }
    }
    sink.add(busy, END, Threads.NOBODY);
  }

  private void serialSections(int thread, Sink sink) throws IOException {
    CallWalk own = new CallWalk(thread);
    CallWalk mains = new CallWalk(main);
    long serial = Math.max(BEGINNING, lifetimes.initialized(main));
    for (; own.more; own.pass()) {
      for (; mains.more && mains.state.end() <= own.state.start(); mains.pass()) {
        if (!shared.get(mains.state.category())) {
          serial = Math.max(serial, mains.state.end());
        }
      }
      sink.add(own.left, Math.min(serial, own.state.start()), main);
    }
  }

  private void joins(Sink sink) throws IOException {
    PriorityQueue<CallWalk> siblings =
        new PriorityQueue<>(Comparator.comparingLong(walk -> walk.state.end()));
    habits.keySet().stream()
        .filter(this::works)
        .map(CallWalk::new)
        .filter(walk -> walk.more)
        .forEach(siblings::add);
    CallWalk mains = new CallWalk(main);
    for (; mains.more; mains.pass()) {
      join(mains.left, mains.state.start(), !shared.get(mains.state.category()), siblings, sink);
    }
    // MPE has no state for Finalize.
    if (lifetimes.finalizing(main) > mains.left) {
      join(mains.left, lifetimes.finalizing(main), true, siblings, sink);
    }
  }

  /** Looks at one stretch of the main thread between two calls. */
  private void join(long left, long to, boolean serial, PriorityQueue<CallWalk> siblings, Sink sink)
      throws IOException {
    long from = Math.max(left, lifetimes.initialized(main));
    CallWalk latest = null;
    long before = BEGINNING;
    long calls = 0;
    while (!siblings.isEmpty() && siblings.element().state.end() <= to) {
      CallWalk sibling = siblings.remove();
      if (sibling.state.end() > from) {
        latest = sibling;
        before = Math.max(from, sibling.left);
        calls++;
      }
      sibling.pass();
      if (sibling.more) {
        siblings.add(sibling);
      }
    }
    if (latest == null || !serial || from == BEGINNING) {
      return;
    }
    boolean close = to - latest.left <= (latest.left - before) / CLOSELY;
    boolean silent =
        calls > 2 && latest.left - from > (lifetimes.last(main) - lifetimes.first(main)) / 2;
    if (close || silent) {
      sink.add(from, latest.left, latest.timeline);
    }
  }

  private Cursor states(int thread) {
    return query.cursor(thread, DrawableKind.STATES, TimeRange.ALL);
  }

  private void check(Cursor state) {
    if (state.position() % CHECK_EVERY == 0) {
      progress.checkCancelled();
    }
  }

  /** Goes through a thread's outermost calls that communicate. */
  private final class CallWalk {
    final int timeline;
    final Cursor state;
    boolean more;

    /** The end of the call before the current one. */
    long left = BEGINNING;

    CallWalk(int timeline) {
      this.timeline = timeline;
      state = states(timeline);
      seek();
    }

    void pass() {
      left = state.end();
      seek();
    }

    private void seek() {
      for (more = state.next(); more; more = state.next()) {
        check(state);
        if (kinds.communicates(state.category()) && state.start() >= left) {
          return;
        }
      }
    }
  }
}
