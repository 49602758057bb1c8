package org.rankline.trace.analysis.causes;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.rankline.core.Progress;
import org.rankline.trace.Capability;
import org.rankline.trace.analysis.links.Ranks;
import org.rankline.trace.analysis.links.Role;
import org.rankline.trace.analysis.links.Roles;
import org.rankline.trace.analysis.waits.Waits;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.CallRecords;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Gap;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;

/**
 * How timelines spent their time. Each instant has one activity, which is a small number: waiting,
 * time off the core, the MPI call or innermost region that was open, or else computation.
 */
public final class Activities implements Profiles.Source {
  /** What sort of thing an activity is. */
  public enum Kind {
    WAITING,
    /** Computation, or a region of the user's own. */
    WORK,
    /** An MPI call's time beyond its wait, or idling between polls. */
    MPI,
    TRACER,
    OFF_CORE,
    /** All until the rank left Init. */
    STARTUP
  }

  /** Takes stretches of time in order, without gaps. */
  public interface Visitor {
    void spent(long from, long to, int activity);
  }

  /** Time in no state. */
  public static final int COMPUTATION = 1;

  static final int WAITING = 0;
  static final int STARTUP = 3;
  private static final int OFF_CORE = 2;
  private static final List<String> FIXED =
      List.of("waiting", "computation", "off the core", "MPI_Init");
  private static final int CHECK_EVERY = 1 << 14;

  private final Query query;
  private final Waits waits;
  private final Roles roles;
  private final Progress progress;
  private final Kind[] kinds;
  private final Map<Integer, List<Gap>> pausesByProcess = new HashMap<>();

  /** By timeline, when its rank left Init. */
  private final long[] started;

  /** For as long as the query is open. */
  public Activities(Query query, Waits waits, Progress progress) {
    this.query = query;
    this.waits = waits;
    this.progress = progress;
    Overview overview = query.overview();
    roles = new Roles(overview);
    kinds = new Kind[FIXED.size() + overview.categories().size()];
    kinds[WAITING] = Kind.WAITING;
    kinds[COMPUTATION] = Kind.WORK;
    kinds[OFF_CORE] = Kind.OFF_CORE;
    kinds[STARTUP] = Kind.STARTUP;
    for (int category = 0; category < overview.categories().size(); category++) {
      Role role = roles.of(category);
      boolean mpi = role.isMpi() || overview.categories().get(category).isIdle();
      kinds[of(category)] = mpi ? Kind.MPI : role == Role.TRACER ? Kind.TRACER : Kind.WORK;
    }
    if (overview.details().hasGaps()) {
      overview
          .timelines()
          .forEach(line -> pausesByProcess.computeIfAbsent(line.process(), query::gaps));
    }
    started = new long[overview.timelines().size()];
    Ranks ranks = new Ranks(overview);
    for (int rank = 0; rank < ranks.count(); rank++) {
      long init = ranks.timelines(rank).mapToLong(waits.lifetimes::initialized).max().orElseThrow();
      ranks.timelines(rank).forEach(timeline -> started[timeline] = init);
    }
  }

  /** The activity of a category's states. */
  static int of(int category) {
    return FIXED.size() + category;
  }

  /** All activities are below this. */
  @Override
  public int count() {
    return kinds.length;
  }

  public Kind kind(int activity) {
    return kinds[activity];
  }

  public String name(int activity) {
    return activity < FIXED.size() ? FIXED.get(activity) : roles.name(category(activity));
  }

  /** The name of a category. */
  String call(int category) {
    return roles.name(category);
  }

  /** The category of its states; -1 if it has none. */
  public int category(int activity) {
    return Math.max(-1, activity - FIXED.size());
  }

  /** When the timeline's rank left Init. */
  long started(int timeline) {
    return started[timeline];
  }

  /** The most stretches that a scan of the timeline gives. */
  @Override
  public long mostStretches(int timeline) {
    long waited = waits.end(timeline) - waits.first(timeline);
    int each = query.overview().has(Capability.OFF_CORE) ? 6 : 2;
    return each * query.count(timeline, DrawableKind.STATES)
        + 2 * (waited + pauses(timeline).size())
        + 2;
  }

  private List<Gap> pauses(int timeline) {
    return pausesByProcess.getOrDefault(
        query.overview().timelines().get(timeline).process(), List.of());
  }

  /** Tells how the timeline spent the range. */
  @Override
  public void scan(int timeline, TimeRange range, Visitor visitor) {
    long now = Math.min(range.to(), Math.max(range.from(), started[timeline]));
    if (now > range.from()) {
      visitor.spent(range.from(), now, STARTUP);
    }
    TimeRange rest = new TimeRange(now, range.to());
    List<Gap> pauses = pauses(timeline);
    Visitor out =
        new WaitOverlay(
            timeline, now, pauses.isEmpty() ? visitor : new PauseOverlay(pauses, now, visitor));
    if (query.overview().has(Capability.OFF_CORE)) {
      out = new OffCoreOverlay(timeline, now, out);
    }
    Nesting open = new Nesting(now, out);
    for (Cursor state = query.cursor(timeline, DrawableKind.STATES, rest); state.next(); ) {
      if (state.position() % CHECK_EVERY == 0) {
        progress.checkCancelled();
      }
      open.passTo(state.start());
      open.push(state.end(), of(state.category()));
    }
    open.passTo(range.to());
  }

  /** Gives each instant to the state that began last, but all within an MPI call to that. */
  private final class Nesting {
    private final Visitor out;
    private long now;
    private long[] ends = new long[8];
    private int[] open = new int[8];
    private int depth;

    Nesting(long now, Visitor out) {
      this.now = now;
      this.out = out;
    }

    void push(long end, int activity) {
      if (depth == ends.length) {
        ends = Arrays.copyOf(ends, 2 * depth);
        open = Arrays.copyOf(open, 2 * depth);
      }
      boolean inCall =
          depth > 0
              && ends[depth - 1] >= end
              && kinds[open[depth - 1]] == Kind.MPI
              && kinds[activity] != Kind.TRACER;
      if (!inCall) {
        ends[depth] = end;
        open[depth++] = activity;
      }
    }

    void passTo(long time) {
      while (true) {
        while (depth > 0 && ends[depth - 1] <= now) {
          depth--;
        }
        if (now >= time) {
          return;
        }
        long next = depth == 0 ? time : Math.min(time, ends[depth - 1]);
        out.spent(now, next, depth == 0 ? COMPUTATION : open[depth - 1]);
        now = next;
      }
    }
  }

  /** Lays the stretches of one activity over what it is given. */
  private abstract static class Overlay implements Visitor {
    long start = Long.MIN_VALUE;
    long end = Long.MIN_VALUE;
    private final int activity;
    private final Visitor out;

    Overlay(int activity, Visitor out) {
      this.activity = activity;
      this.out = out;
    }

    /** Moves start and end to the next stretch; false if there is none. */
    abstract boolean advance();

    @Override
    public final void spent(long from, long to, int beneath) {
      if (to <= start) {
        out.spent(from, to, beneath);
      } else {
        cut(from, to, beneath);
      }
    }

    private void cut(long from, long to, int beneath) {
      for (long now = from; now < to; ) {
        while (end <= now) {
          if (!advance()) {
            start = Long.MAX_VALUE;
            end = Long.MAX_VALUE;
          }
        }
        long next = Math.min(to, now < start ? start : end);
        out.spent(now, next, now < start ? beneath : activity);
        now = next;
      }
    }
  }

  /** What was not recorded is charged nothing, so it counts as waiting that has no cause. */
  private static final class PauseOverlay extends Overlay {
    private final Iterator<Gap> pauses;

    PauseOverlay(List<Gap> all, long from, Visitor out) {
      super(WAITING, out);
      int found =
          Collections.binarySearch(
              all, new Gap(0, from, from, false), Comparator.comparingLong(Gap::to));
      pauses = all.listIterator(found >= 0 ? found : -found - 1);
    }

    @Override
    boolean advance() {
      if (!pauses.hasNext()) {
        return false;
      }
      Gap pause = pauses.next();
      start = pause.from();
      end = pause.to();
      return true;
    }
  }

  /** A polling loop with work in it has its waiting at its end. */
  private final class WaitOverlay extends Overlay {
    private final long last;
    private long next;

    WaitOverlay(int timeline, long from, Visitor out) {
      super(WAITING, out);
      next = waits.firstEndingAfter(timeline, from);
      last = waits.end(timeline);
    }

    @Override
    boolean advance() {
      if (next == last) {
        return false;
      }
      end = waits.until(next);
      start = end - waits.length(next++);
      return true;
    }
  }

  /** The trace tells only how long a thread had no core: that is put at the end of its stretch. */
  private final class OffCoreOverlay extends Overlay {
    private final Cursor state;
    private long formerEnd = Long.MIN_VALUE;
    private long inside;

    OffCoreOverlay(int timeline, long from, Visitor out) {
      super(OFF_CORE, out);
      state = query.cursor(timeline, DrawableKind.STATES, new TimeRange(from, TimeRange.ALL.to()));
    }

    @Override
    boolean advance() {
      if (inside > 0) {
        end = state.end();
        start = Math.max(state.start(), end - inside);
        inside = 0;
        return true;
      }
      while (state.next()) {
        if (!roles.of(state.category()).isMpi()) {
          continue;
        }
        long before = 0;
        if (state.hasInfo()) {
          for (CallRecords records = state.records(); records.next(); ) {
            if (records.type() == CallRecords.Type.OFF_CORE) {
              before = records.offCoreBefore();
              inside = records.offCoreInside();
            }
          }
        }
        end = state.start();
        start = Math.min(end, Math.max(formerEnd, end - before));
        formerEnd = Math.max(formerEnd, state.end());
        if (before + inside > 0) {
          return true;
        }
      }
      return false;
    }
  }
}
