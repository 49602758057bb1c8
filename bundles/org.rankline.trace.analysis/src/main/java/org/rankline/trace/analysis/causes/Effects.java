package org.rankline.trace.analysis.causes;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.rankline.core.Progress;
import org.rankline.trace.CodePlace;
import org.rankline.trace.Frame;
import org.rankline.trace.analysis.waits.Wait;
import org.rankline.trace.analysis.waits.Waits;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.ScratchLongs;

/**
 * The waits that follow from some charges. One pass forwards in time finds what part of each wait
 * is theirs, directly or through the waits that it was passed on to.
 */
public final class Effects {
  private static final int CHECK_EVERY = 1 << 14;

  /** A timeline counts as one that waits if it has this part of the most that one has. */
  private static final double NOTICEABLE = 0.02;

  private static final int LONGEST_TRAIL = 1 << 15;

  /** What follows in one pattern and call. */
  public static final class InCall {
    private final Map<Integer, Double> byTimeline = new HashMap<>();
    private final Map<Integer, double[]> byLine = new TreeMap<>();
    private double nanos;
    private double direct;
    private double most;
    private Wait longest;
    private long position;

    /** The positions of the waits from the one that is directly for them to the longest. */
    private List<Long> trail = List.of();

    private InCall(Wait first) {
      longest = first;
    }

    public double nanos() {
      return nanos;
    }

    /** The part in which the cause itself is waited for, and no relay. */
    public double direct() {
      return direct;
    }

    /** Those that wait. */
    public IntStream timelines() {
      double least = NOTICEABLE * Collections.max(byTimeline.values());
      return byTimeline.entrySet().stream()
          .filter(entry -> entry.getValue() >= least)
          .mapToInt(Map.Entry::getKey);
    }

    /** The wait in which they cost most. */
    public Wait longest() {
      return longest;
    }
  }

  private final Delays delays;
  private final Charge worst;
  private final Waits waits;
  private final Map<Integer, InCall> inCalls = new HashMap<>();
  private final BitSet[] blamed;
  private final double[] suffered;

  // By timeline: how late it came in all, its latest delay, and the end of the one before that.
  private final double[] late;
  private final long[] delayEnds;
  private final long[] delayStarts;
  private final long[] formerEnds;

  /** Follows these, which are some of the charges. */
  public Effects(Query query, Charges charges, List<Charge> some, Progress progress)
      throws IOException {
    delays = charges.delays;
    waits = delays.waits;
    worst = Collections.max(some, Comparator.comparingDouble(charge -> charge.worst));
    int timelines = query.overview().timelines().size();
    blamed = new BitSet[timelines];
    Arrays.setAll(blamed, timeline -> new BitSet(0));
    some.forEach(charge -> blamed[charge.timeline()].set(charge.activity()));
    suffered = new double[timelines];
    late = new double[timelines];
    delayEnds = new long[timelines];
    delayStarts = new long[timelines];
    formerEnds = new long[timelines];
    Arrays.fill(delayEnds, Long.MIN_VALUE);
    try (ScratchLongs sums = query.scratch(waits.first(timelines) + timelines)) {
      pass(charges, sums, progress);
      inCalls.values().forEach(call -> call.trail = trail(call.position, sums));
    }
  }

  /** At a wait's number plus its timeline, the sums hold their time in the waits before it. */
  private void pass(Charges charges, ScratchLongs sums, Progress progress) {
    long last = charges.lastEnd();
    long step = 0;
    Delays at = charges.delays.cursor();
    for (boolean more = at.moveTo(charges.earliest); more; more = at.later()) {
      if (step++ % CHECK_EVERY == 0) {
        progress.checkCancelled();
      }
      int timeline = at.timeline();
      long number = at.number();
      if (waits.until(number) > last) {
        return;
      }
      double direct = at.shareOf(blamed[waits.cause(number)]::get);
      double part = direct;
      for (int i = 0; i < at.relays(); i++) {
        int relay = at.relayTimeline(i);
        part +=
            at.relayRate(i)
                * (real(sums, at.relayTo(i) + relay) - real(sums, at.relayFrom(i) + relay));
      }
      double sum = real(sums, number + timeline) + part * waits.length(number);
      sums.set(number + timeline + 1, Double.doubleToRawLongBits(sum));
      long late = direct > 0 ? charges.waiting.inSpan(timeline, number) : 0;
      if (late > 0) {
        addDelay(waits.cause(number), waits.until(number), direct * late);
      }
      long nanos = part > 0 ? charges.waiting.nanos(timeline, number) : 0;
      if (nanos > 0) {
        add(at, nanos, part, direct);
      }
    }
  }

  private static double real(ScratchLongs reals, long index) {
    return Double.longBitsToDouble(reals.get(index));
  }

  /** Goes back from a wait, each time to the one that brought it most of their time. */
  private List<Long> trail(long position, ScratchLongs sums) {
    List<Long> trail = new ArrayList<>();
    Delays at = delays.cursor();
    at.moveTo(position);
    while (true) {
      trail.add(at.position());
      double most = at.shareOf(blamed[waits.cause(at.number())]::get);
      long source = -1;
      for (int i = 0; i < at.relays(); i++) {
        int relay = at.relayTimeline(i);
        for (long number = at.relayFrom(i); number < at.relayTo(i); number++) {
          double theirs = real(sums, number + relay + 1) - real(sums, number + relay);
          if (at.relayRate(i) * theirs > most) {
            most = at.relayRate(i) * theirs;
            source = number;
          }
        }
      }
      if (source < 0) {
        Collections.reverse(trail);
        return trail;
      } else if (trail.size() == LONGEST_TRAIL) {
        return List.of(worst.worstPosition);
      }
      at.moveToWait(source);
    }
  }

  private void add(Delays at, long nanos, double part, double direct) {
    int timeline = at.timeline();
    long number = at.number();
    int key = waits.category(number) * Byte.MAX_VALUE + waits.pattern(number).ordinal();
    InCall call = inCalls.get(key);
    if (call == null) {
      call = new InCall(waits.get(timeline, number));
      inCalls.put(key, call);
    }
    call.nanos += part * nanos;
    if (waits.site(number) != 0) {
      call.byLine.computeIfAbsent(waits.line(number), line -> new double[1])[0] += part * nanos;
    }
    call.direct += direct * nanos;
    call.byTimeline.merge(timeline, part * nanos, Double::sum);
    if (part * nanos > call.most) {
      call.most = part * nanos;
      call.position = at.position();
      call.longest = waits.get(timeline, number);
    }
    suffered[timeline] += part * nanos;
  }

  /** Time in which several wait for the timeline counts once. */
  private void addDelay(int timeline, long end, double length) {
    long start = end - Math.round(length);
    if (start >= delayEnds[timeline]) {
      formerEnds[timeline] = delayEnds[timeline];
      delayStarts[timeline] = start;
      late[timeline] += length;
    } else {
      long earlier = Math.min(delayStarts[timeline], Math.max(start, formerEnds[timeline]));
      late[timeline] += end - delayEnds[timeline] + delayStarts[timeline] - earlier;
      delayStarts[timeline] = earlier;
    }
    delayEnds[timeline] = end;
  }

  /** The wait for their instance that cost most. */
  public Wait worstWait() {
    Delays at = delays.cursor();
    at.moveTo(worst.worstPosition);
    return waits.get(at.timeline(), at.number());
  }

  /** That instance, and all that follows from it. */
  public Chain worstChain(Activities activities) {
    ChainBuilder builder = builder(activities, List.of(worst.worstPosition));
    builder.spread();
    return builder.chain();
  }

  /** From their work to the longest wait in a call. */
  public Chain chain(Activities activities, InCall call) {
    return builder(activities, call.trail).chain();
  }

  private ChainBuilder builder(Activities activities, List<Long> trail) {
    Delays at = delays.cursor();
    at.moveTo(trail.get(0));
    return new ChainBuilder(activities, at, blamed[waits.cause(at.number())]::get, trail);
  }

  /** What of a call's waiting lies at each line that makes the call; none without call sites. */
  public Map<CodePlace, Double> bySite(InCall call) {
    Map<CodePlace, Double> sums = new LinkedHashMap<>();
    List<Frame> frames = waits.stacks.contexts().frames();
    call.byLine.forEach(
        (line, nanos) -> sums.merge(frames.get(line).place(), nanos[0], Double::sum));
    return sums;
  }

  /** The longest first. */
  public List<InCall> inCalls() {
    return inCalls.values().stream()
        .sorted(Comparator.comparingDouble(InCall::nanos).reversed())
        .toList();
  }

  /** How long the timeline waits because of them. */
  public double suffered(int timeline) {
    return suffered[timeline];
  }

  /** By how much, over all their instances, they made the timeline late for those who waited. */
  public double late(int timeline) {
    return late[timeline];
  }
}
