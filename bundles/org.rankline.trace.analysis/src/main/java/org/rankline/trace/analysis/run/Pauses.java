package org.rankline.trace.analysis.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.rankline.trace.analysis.links.Ranks;
import org.rankline.trace.analysis.links.Role;
import org.rankline.trace.analysis.links.Roles;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.TimeRange;

/** The time in which all of a program's ranks were recorded, and who was the last to pause. */
public final class Pauses {
  /** Time of less than one part in so many is what lies between Init and a first pause. */
  private static final int SLIVER = 100;

  /**
   * A pause that every rank took.
   *
   * @param timeline that of the last rank to begin it
   * @param from when that was
   * @param to when the first rank went on
   */
  public record Shared(int timeline, long from, long to) {}

  private final Query query;
  private final TimeRange range;
  private final List<Integer> processes = new ArrayList<>();
  private List<TimeRange> recorded;
  private List<Shared> shared = List.of();

  Pauses(Query query, Ranks ranks, int[] members, TimeRange range) {
    this.query = query;
    this.range = range;
    recorded = Span.without(range, List.of());
    if (!query.overview().details().hasGaps()) {
      Arrays.stream(members).map(ranks::process).forEach(processes::add);
      return;
    }
    Roles roles = new Roles(query.overview());
    long[] times = Arrays.stream(members).mapToLong(i -> recordedTime(ranks.process(i))).toArray();
    long most = Arrays.stream(times).max().orElse(0);
    long least = most;
    for (int i = 0; i < members.length; i++) {
      // A rank that was paused throughout would leave no time for the others' figures.
      if (times[i] >= most / SLIVER
          || ranks.threads(members[i]).anyMatch(thread -> communicates(roles, thread))) {
        add(ranks.process(members[i]));
        least = Math.min(least, times[i]);
      }
    }
    if (recorded.stream().mapToLong(TimeRange::length).sum() < least / SLIVER) {
      recorded = List.of();
    }
  }

  Span span(TimeRange programs) {
    return new Span(range, recorded, List.copyOf(processes), programs);
  }

  /** In order of time. */
  List<Shared> shared() {
    return shared;
  }

  private List<Shared> pausesOf(int process) {
    return query.gaps(process).stream()
        .filter(gap -> gap.from() < range.to() && gap.to() > Math.max(range.from(), gap.from()))
        .map(
            gap ->
                new Shared(
                    gap.timeline(),
                    Math.max(range.from(), gap.from()),
                    Math.min(range.to(), gap.to())))
        .toList();
  }

  private long recordedTime(int process) {
    return range.length() - pausesOf(process).stream().mapToLong(it -> it.to - it.from).sum();
  }

  private boolean communicates(Roles roles, int timeline) {
    for (Cursor state = query.cursor(timeline, DrawableKind.STATES, range); state.next(); ) {
      Role role = roles.of(state.category());
      if (role.isMpi() && role != Role.OTHER && role != Role.INIT && role != Role.FINALIZE) {
        return true;
      }
    }
    return false;
  }

  private void add(int process) {
    List<Shared> own = pausesOf(process);
    shared = processes.isEmpty() ? own : common(shared, own);
    processes.add(process);
    List<TimeRange> holes = new ArrayList<>(Span.without(range, recorded));
    own.forEach(pause -> holes.add(new TimeRange(pause.from, pause.to)));
    holes.sort(Comparator.comparingLong(TimeRange::from));
    recorded = Span.without(range, holes);
  }

  private static List<Shared> common(List<Shared> these, List<Shared> those) {
    List<Shared> both = new ArrayList<>();
    int i = 0;
    int j = 0;
    while (i < these.size() && j < those.size()) {
      Shared one = these.get(i);
      Shared other = those.get(j);
      Shared later = other.from > one.from ? other : one;
      long to = Math.min(one.to, other.to);
      if (later.from < to) {
        both.add(new Shared(later.timeline, later.from, to));
      }
      if (one.to == to) {
        i++;
      } else {
        j++;
      }
    }
    return both;
  }
}
