package org.rankline.cli.analyze;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.Stream;
import org.rankline.cli.output.JsonOutput;
import org.rankline.cli.output.TextPage;
import org.rankline.cli.output.TextTable;
import org.rankline.trace.analysis.compare.Change;
import org.rankline.trace.analysis.compare.Comparison;
import org.rankline.trace.analysis.compare.Summary;
import org.rankline.trace.analysis.text.Phrases;

/** What {@code analyze --before} prints. */
final class ComparisonOutput {
  private static final int MOST_ROWS = 15;

  private ComparisonOutput() {}

  static void json(Comparison comparison, PrintWriter out) throws IOException {
    JsonOutput.print(
        out,
        json -> {
          List<String> side = List.of("trace", "format", "ranks");
          JsonOutput.object(json.name("before"), side, facts(comparison.before()));
          JsonOutput.object(json.name("after"), side, facts(comparison.after()));
          JsonOutput.strings(json, "notes", comparison.notes());
          JsonOutput.table(json, "changes", comparison.table());
        });
  }

  private static Object[] facts(Summary side) {
    return new Object[] {side.name(), side.format(), side.ranks()};
  }

  static void text(Comparison comparison, PrintWriter out) {
    TextPage page = new TextPage();
    page.line("Before: " + describe(comparison.before()));
    page.line("After:  " + describe(comparison.after()));
    page.line(comparison.verdict());
    for (Comparison.Section section : comparison.sections()) {
      List<Change> changes = section.changes();
      if (changes.isEmpty()) {
        continue;
      }
      page.heading(
          section.title()
              + (changes.size() > MOST_ROWS
                  ? ": the " + MOST_ROWS + " largest changes of " + changes.size()
                  : ""));
      int columns = changes.get(0).texts().size();
      TextTable table =
          new TextTable(row("", Change.HEADINGS.subList(0, columns))).right(1, 1 + columns);
      changes.stream()
          .limit(MOST_ROWS)
          .forEach(change -> table.row(row(change.title(), change.texts())));
      page.table(table);
    }
    if (!comparison.notes().isEmpty()) {
      page.heading("Notes");
      comparison.notes().forEach(note -> page.paragraph("- ", note));
    }
    out.print(page);
  }

  private static Object[] row(String name, List<String> texts) {
    return Stream.concat(Stream.of(name), texts.stream()).toArray();
  }

  private static String describe(Summary side) {
    return "%s (%s, %s)"
        .formatted(side.name(), side.format(), Phrases.counted(side.ranks(), "rank", "ranks"));
  }
}
