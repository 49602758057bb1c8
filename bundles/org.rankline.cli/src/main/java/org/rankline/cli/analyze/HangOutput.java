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
import org.rankline.trace.analysis.hangs.Hang;
import org.rankline.trace.analysis.hangs.RankSet;
import org.rankline.trace.analysis.report.HangTable;
import org.rankline.trace.analysis.text.Phrases;

/** What {@code analyze} prints of a run that is stuck. */
final class HangOutput {
  private HangOutput() {}

  static void text(TextPage page, Optional<Hang> stuck) {
    if (stuck.isPresent()) {
      page.heading("Who waits for whom at the end");
      for (Hang.Group group : stuck.get().groups()) {
        page.paragraph(
            "- ",
            Phrases.capitalized(group.describe()) + (group.inCycle() ? "; in the cycle." : "."));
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
