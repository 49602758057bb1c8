package org.rankline.trace.analysis.causes;

import java.util.HashMap;
import java.util.Map;
import org.rankline.trace.analysis.links.Roles;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.TimeRange;

/**
 * Tells activities apart by where in the code they lie: work by the call that ends it, and MPI's
 * time by the call's site. Each such gap gets a number above those of the activities.
 */
final class Gaps implements Profiles.Source {
  /** Beyond so many, an activity's further gaps are not told apart. */
  private static final int MOST = 1 << 16;

  private static final int RECENT = 64;

  /**
   * One activity at one place.
   *
   * @param site the call's; 0 if the trace has none
   * @param category the call's; -1 if no call follows
   */
  record Gap(int activity, int site, int category) {}

  private final Query query;
  private final Activities activities;
  private final Roles roles;
  private final Gap[] gaps;
  private final Map<Gap, Integer> numbers = new HashMap<>();

  Gaps(Query query, Activities activities) {
    this.query = query;
    this.activities = activities;
    roles = new Roles(query.overview());
    gaps = new Gap[activities.count() + MOST];
    for (int activity = 0; activity < activities.count(); activity++) {
      gaps[activity] = new Gap(activity, 0, -1);
      numbers.put(gaps[activity], activity);
    }
  }

  Gap get(int number) {
    return gaps[number];
  }

  @Override
  public int count() {
    return gaps.length;
  }

  @Override
  public long mostStretches(int timeline) {
    return activities.mostStretches(timeline);
  }

  @Override
  public void scan(int timeline, TimeRange range, Activities.Visitor visitor) {
    activities.scan(timeline, range, new Locator(timeline, range.from(), visitor));
  }

  private synchronized int number(Gap gap) {
    Integer known = numbers.get(gap);
    if (known != null || numbers.size() == gaps.length) {
      return known == null ? gap.activity : known;
    }
    int number = numbers.size();
    gaps[number] = gap;
    numbers.put(gap, number);
    return number;
  }

  /** Gives each stretch the call that it lies in, or else the next one. */
  private final class Locator implements Activities.Visitor {
    private final Activities.Visitor out;
    private final Cursor call;
    private final int[] recent = new int[RECENT];
    private boolean more;

    Locator(int timeline, long from, Activities.Visitor out) {
      this.out = out;
      call = query.cursor(timeline, DrawableKind.STATES, new TimeRange(from, TimeRange.ALL.to()));
      more = call.next();
    }

    @Override
    public void spent(long from, long to, int activity) {
      Activities.Kind kind = activities.kind(activity);
      if (kind != Activities.Kind.WORK && kind != Activities.Kind.MPI) {
        out.spent(from, to, activity);
        return;
      }
      while (more && (call.end() <= from || !roles.of(call.category()).isMpi())) {
        more = call.next();
      }
      int site = more ? call.site() : 0;
      out.spent(from, to, site == 0 ? activity : locate(activity, site, call.category()));
    }

    private int locate(int activity, int site, int category) {
      int slot = 7 * site + activity & RECENT - 1;
      Gap known = gaps[recent[slot]];
      if (known.activity != activity || known.site != site || known.category != category) {
        recent[slot] = number(new Gap(activity, site, category));
      }
      return recent[slot];
    }
  }
}
