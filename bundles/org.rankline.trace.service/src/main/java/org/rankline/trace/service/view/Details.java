package org.rankline.trace.service.view;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.rankline.trace.Category;
import org.rankline.trace.CodePlace;
import org.rankline.trace.Oddity;
import org.rankline.trace.Track;
import org.rankline.trace.analysis.hangs.Hang;
import org.rankline.trace.analysis.waits.Wait;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.Times;
import org.rankline.trace.render.Look;

/**
 * A drawable in words, for a hover or a property sheet. The facts are in the order to show them.
 *
 * @param color that of its box
 * @param stack the place in the source that it stands for, then that place's callers; may be empty
 */
public record Details(
    Drawable drawable, String title, int color, Map<String, String> facts, List<CodePlace> stack) {
  /** The fact that says how long a call waited, and for whom. */
  public static final String WAITED = "Waited";

  /** The fact that says whom a call that never ended still waits for. */
  public static final String WAITING_FOR = "Waiting for";

  /** The fact that gives the file and line of a function. */
  public static final String SOURCE = "Source";

  /** The fact that says where a call was made. */
  public static final String CALL_SITE = "Call site";

  /**
   * Describes a drawable of this trace.
   *
   * @param shifted whether a repair has moved the times, so that a message has no duration
   */
  public static Details of(Drawable drawable, Overview overview, Look look, boolean shifted) {
    Map<String, String> facts = new LinkedHashMap<>();
    String where = overview.label(drawable.timeline());
    if (drawable instanceof Drawable.Arrow arrow) {
      facts.put("From", where);
      facts.put("To", overview.label(arrow.target()));
      facts.put("Sent", Times.instant(arrow.sent()));
      facts.put("Received", Times.instant(arrow.received()));
      long flight = arrow.received() - arrow.sent();
      facts.put(
          "Duration",
          shifted
              ? "unknown on repaired clocks"
              : Times.duration(flight) + (flight < 0 ? " (the clocks disagree)" : ""));
      // Some formats record neither, and a zero would pass for a fact.
      if (arrow.tag() != 0 || overview.hasMessageSizes()) {
        putMessage(facts, arrow.tag(), arrow.bytes());
      }
    } else if (drawable instanceof Drawable.State state) {
      facts.put("Timeline", where);
      facts.put("Duration", Times.duration(state.end() - state.start()));
      facts.put("Start", Times.instant(state.start()));
      facts.put("End", Times.instant(state.end()));
      if (state.depth() > 0) {
        facts.put("Depth", Integer.toString(state.depth()));
      }
    } else {
      facts.put("Timeline", where);
      facts.put("Time", Times.instant(drawable.start()));
    }
    if (drawable instanceof Drawable.Loose half) {
      facts.put(half.kind().isFault() ? "Problem" : "Note", half.kind().description());
      if (isOpenCall(half, overview)) {
        long lasted = overview.lastsUntil(half.timeline()) - half.start();
        facts.put("Duration", "at least " + Times.duration(lasted));
      }
      if (half.kind().isMessage()) {
        facts.put(half.kind().isSend() ? "To" : "From", "rank " + half.peer());
        putMessage(facts, half.tag(), half.bytes());
      }
    }
    Track track = overview.tracks().get(drawable.timeline());
    if (!(drawable instanceof Drawable.Arrow)) {
      putKnown(facts, "Track", track.name().equals(where) ? "" : track.name());
      putKnown(facts, "Host", track.host());
    }
    Category category = overview.categories().get(drawable.category());
    putKnown(facts, SOURCE, category.source().toString());
    if (!drawable.info().isBlank()) {
      facts.put("Info", drawable.info().strip());
    }
    return new Details(
        drawable,
        look.name(drawable.category()),
        look.color(drawable.category()),
        Collections.unmodifiableMap(facts),
        category.source().file().isEmpty()
            ? List.of()
            : List.of(new CodePlace(category.name(), "", category.source())));
  }

  /** The same, standing for the first of these places. */
  public Details at(List<CodePlace> places) {
    return new Details(drawable, title, color, facts, places);
  }

  /** The same, for a call that was made at the first of these places. */
  public Details calledFrom(List<CodePlace> places) {
    return with(CALL_SITE, places.get(0).toString()).at(places);
  }

  /** The facts and then up to so many callers, each with a name; only the first caller has one. */
  public List<Map.Entry<String, String>> lines(int mostCallers) {
    List<Map.Entry<String, String>> lines = new ArrayList<>(facts.entrySet());
    int shown = stack.size() - 1 > mostCallers + 1 ? mostCallers : stack.size() - 1;
    for (int caller = 1; caller <= shown; caller++) {
      lines.add(Map.entry(caller == 1 ? "Called from" : "", stack.get(caller).toString()));
    }
    if (shown < stack.size() - 1) {
      lines.add(Map.entry("", "and " + (stack.size() - 1 - shown) + " more"));
    }
    return lines;
  }

  /** The same, for a call that had this wait. */
  public Details waiting(Wait wait, Overview overview) {
    return with(
        WAITED,
        (wait.atMost() ? "at most " : "")
            + Times.duration(wait.length())
            + " for "
            + overview.label(wait.cause())
            + " ("
            + wait.pattern().title()
            + ")");
  }

  /** The same, with the name of its communicator unless that is empty. */
  public Details on(String communicator) {
    return communicator.isEmpty() ? this : with("Communicator", communicator);
  }

  /** The same, for a call that never ended, in a run with this diagnosis. */
  public Details stuck(Hang hang, Overview overview) {
    int process = overview.timelines().get(drawable.timeline()).process();
    String call = overview.categories().get(drawable.category()).name();
    return hang.groups().stream()
        .filter(group -> group.ranks().contains(process) && call.equals(group.call()))
        .filter(group -> !group.waitsFor().isEmpty())
        .findFirst()
        .map(group -> with(WAITING_FOR, group.waitsFor()))
        .orElse(this);
  }

  /** The same, for a message that stands for a bundle of about so many. */
  public Details asOneOf(long messages) {
    if (messages <= 1) {
      return this;
    }
    return with(
        "Bundle", String.format(Locale.ROOT, "one of about %,d; zoom in to see each", messages));
  }

  private static boolean isOpenCall(Drawable.Loose half, Overview overview) {
    return half.kind() == Oddity.UNFINISHED_STATE
        && overview
            .openCall(half.timeline())
            .filter(call -> call.since() == half.start())
            .isPresent();
  }

  private Details with(String name, String fact) {
    Map<String, String> more = new LinkedHashMap<>(facts);
    more.put(name, fact);
    return new Details(drawable, title, color, Collections.unmodifiableMap(more), stack);
  }

  private static void putKnown(Map<String, String> facts, String name, String fact) {
    if (!fact.isEmpty()) {
      facts.put(name, fact);
    }
  }

  private static void putMessage(Map<String, String> facts, int tag, long bytes) {
    facts.put("Tag", Integer.toString(tag));
    facts.put("Size", String.format(Locale.ROOT, "%,d %s", bytes, bytes == 1 ? "byte" : "bytes"));
  }
}
