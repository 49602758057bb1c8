package org.rankline.cli.analyze;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.rankline.cli.output.JsonOutput;
import org.rankline.cli.output.TextPage;
import org.rankline.trace.Frame;
import org.rankline.trace.analysis.hangs.Hang;
import org.rankline.trace.analysis.hangs.RankSet;
import org.rankline.trace.analysis.report.HangTable;
import org.rankline.trace.analysis.text.Phrases;

/** What {@code analyze} prints of a run that is stuck. */
final class HangOutput {
  private static final int MOST_STACKS = 8;
  private static final int MOST_FRAMES = 12;
  private static final String UNDER = "    ";

  private HangOutput() {}

  static void text(TextPage page, Optional<Hang> stuck) {
    if (stuck.isPresent()) {
      page.heading("Who waits for whom at the end");
      for (Hang.Group group : stuck.get().groups()) {
        page.paragraph(
            "- ",
            Phrases.capitalized(group.describe()) + (group.inCycle() ? "; in the cycle." : "."));
      }
      stacks(page, stuck.get().stacks());
    }
  }

  private static void stacks(TextPage page, List<Hang.Stack> stacks) {
    if (stacks.isEmpty()) {
      return;
    }
    page.heading(
        "Stacks at the end"
            + (stacks.size() > MOST_STACKS
                ? ", the first " + MOST_STACKS + " of " + stacks.size()
                : ""));
    for (Hang.Stack stack : stacks.subList(0, Math.min(MOST_STACKS, stacks.size()))) {
      page.paragraph("- ", Phrases.capitalized(stack.ranks().words()) + " " + stack.state() + ":");
      List<Frame> frames = stack.frames();
      frames.stream()
          .limit(MOST_FRAMES)
          .forEach(frame -> page.paragraph(UNDER, frame.place().toString()));
      if (frames.size() > MOST_FRAMES) {
        page.paragraph(
            UNDER,
            "and " + Phrases.counted(frames.size() - MOST_FRAMES, "more caller", "more callers"));
      }
    }
  }

  static void json(JsonWriter json, Optional<Hang> stuck) throws IOException {
    json.name("stuck");
    if (stuck.isEmpty()) {
      json.nullValue();
      return;
    }
    Hang hang = stuck.get();
    json.beginObject().name("kind").value(hang.kind().word());
    json.name("blamed").jsonValue(array(hang.blamed().stream()));
    json.name("cycle").jsonValue(array(hang.cycle().stream().mapToInt(Integer::intValue)));
    JsonOutput.table(json, "groups", HangTable.of(stuck));
    JsonOutput.table(json, "stacks", HangTable.stacks(hang));
    json.name("ranks").beginArray();
    // Thousands may wait for the same thousands, whose text is made once.
    List<RankSet> shared = List.of();
    String sharedText = "[]";
    for (Hang.Rank rank : hang.ranks()) {
      json.beginObject().name("process").value(rank.process()).name("call").value(rank.call());
      boolean plain =
          !rank.awaited().isEmpty()
              && rank.awaited().stream().noneMatch(set -> set.contains(rank.process()));
      if (plain && !rank.awaited().equals(shared)) {
        shared = rank.awaited();
        sharedText = array(rank.waitsFor());
      }
      json.name("waitsFor").jsonValue(plain ? sharedText : array(rank.waitsFor()));
      json.name("signal").value(hang.signalOf(rank));
      json.name("ending")
          .value(rank.ending().kind().name().toLowerCase(Locale.ROOT).replace('_', '-'));
      json.endObject();
    }
    json.endArray().endObject();
  }

  private static String array(IntStream ranks) {
    return ranks.mapToObj(Integer::toString).collect(Collectors.joining(",", "[", "]"));
  }
}
