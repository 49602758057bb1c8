package org.rankline.trace.export.otf2;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.rankline.trace.Awaited;
import org.rankline.trace.Ending;
import org.rankline.trace.OpenCall;
import org.rankline.trace.export.otf2.Otf2Export.Location;
import org.rankline.trace.formats.otf2.Additions;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.Tally;

/** What OTF2 has no record for of one location, as {@link Additions} describes it. */
final class LocationProperties {
  /** Names and values; a name may come several times. */
  final List<Map.Entry<String, String>> all = new ArrayList<>();

  private final Otf2Export export;

  /** For the location that has this place among those of its process. */
  LocationProperties(Otf2Export export, Location location, int place) {
    this.export = export;
    Overview overview = export.excerpt.overview();
    if (place == 0) {
      process(overview, location.process());
    }
    int timeline = location.timeline();
    if (timeline < 0) {
      if (location.events() == 0) {
        add(Additions.THREAD, Additions.NO_ROW);
      }
      return;
    }
    int thread = overview.timelines().get(timeline).thread();
    if (thread != place) {
      add(Additions.THREAD, thread);
    }
    String cores = overview.tracks().get(timeline).cores();
    if (!cores.isEmpty()) {
      add(Additions.CORES, cores);
    }
    for (Tally tally : export.excerpt.untimed(timeline)) {
      add(
          Additions.TOTALS,
          tally.category(),
          tally.count(),
          tally.total(),
          tally.exclusive(),
          tally.shortest(),
          tally.longest());
    }
    if (export.excerpt.lastStack(timeline) != 0) {
      add(Additions.LAST_STACK, export.excerpt.lastStack(timeline) - 1);
    }
    if (export.excerpt.reachesEnd()) {
      overview.openCall(timeline).ifPresent(this::openCall);
    }
  }

  private void process(Overview overview, int process) {
    Ending ending = overview.ending(process);
    if (ending.time().isPresent() && export.excerpt.reachesEnd()) {
      add(
          Additions.ENDING,
          ending.kind(),
          ending.code(),
          ending.origin(),
          ending.time().getAsLong());
    } else if (ending.kind() != Ending.Kind.UNKNOWN) {
      add(Additions.ENDING, ending.kind(), ending.code(), ending.origin());
    }
    if (overview.clock(process) != process) {
      add(Additions.CLOCK, overview.clock(process));
    }
  }

  private void openCall(OpenCall call) {
    Object lastPoll = call.isPolling() ? call.lastPoll().getAsLong() : "-";
    add(Additions.OPEN_CALL, call.since(), lastPoll, call.operations(), call.call());
    for (Awaited awaited : call.awaited()) {
      long number = awaited.communicator();
      int id = Awaited.UNKNOWN;
      if (number >= 0) {
        id =
            awaited.kind() == Awaited.Kind.ACCESS
                ? export.window(number)
                : export.communicators.get(number).id();
      }
      add(Additions.AWAITED, awaited.kind(), id, awaited.peer(), awaited.tag(), awaited.request());
    }
  }

  private void add(String name, Object... words) {
    all.add(
        Map.entry(
            name, Arrays.stream(words).map(String::valueOf).collect(Collectors.joining(" "))));
  }
}
