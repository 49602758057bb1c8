package org.rankline.trace.analysis.findings;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.rankline.trace.Oddity;
import org.rankline.trace.analysis.links.Lifetimes;
import org.rankline.trace.analysis.links.Role;
import org.rankline.trace.analysis.links.Roles;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.analysis.waits.Place;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;

/** Finds the calls in which a run hung or crashed. */
final class Unfinished {
  private Unfinished() {}

  static Optional<Finding> find(Query query, Roles roles, Lifetimes lifetimes) {
    Overview overview = query.overview();
    Map<Integer, List<Drawable>> byCall = new TreeMap<>();
    for (int timeline = 0; timeline < overview.timelines().size(); timeline++) {
      for (Cursor half = query.cursor(timeline, DrawableKind.LOOSE, TimeRange.ALL); half.next(); ) {
        Role role = roles.of(half.category());
        if (half.oddity() == Oddity.UNFINISHED_STATE
            && role.isMpi()
            && role != Role.FINALIZE
            && lifetimes.finalizing(timeline) == Lifetimes.NEVER) {
          byCall.computeIfAbsent(half.category(), key -> new ArrayList<>()).add(half.drawable());
          break;
        }
      }
    }
    if (byCall.isEmpty()) {
      return Optional.empty();
    }
    List<String> parts = new ArrayList<>();
    byCall.forEach(
        (category, halves) ->
            parts.add(
                Phrases.ranks(
                        halves.stream()
                            .mapToInt(half -> overview.timelines().get(half.timeline()).process()))
                    + " in "
                    + roles.name(category)));
    Drawable first =
        byCall.values().stream()
            .flatMap(List::stream)
            .min(Comparator.comparingLong(Drawable::start))
            .orElseThrow();
    return Optional.of(
        new Finding(
            Finding.UNFINISHED,
            "The trace ends with " + String.join(" and ", parts),
            "The run hung, crashed or was stopped there, or its trace is cut off.",
            0,
            0,
            false,
            new Place(first, null)));
  }
}
