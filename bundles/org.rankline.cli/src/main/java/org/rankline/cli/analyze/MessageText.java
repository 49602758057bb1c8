package org.rankline.cli.analyze;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.rankline.cli.output.TextPage;
import org.rankline.cli.output.TextTable;
import org.rankline.trace.analysis.messages.CollectiveTraffic;
import org.rankline.trace.analysis.messages.CollectiveTraffic.Operation;
import org.rankline.trace.analysis.messages.CollectiveTraffic.Rank;
import org.rankline.trace.analysis.messages.NetworkRates;
import org.rankline.trace.analysis.messages.SizeClass;
import org.rankline.trace.analysis.messages.TrafficSummary;
import org.rankline.trace.analysis.messages.Volume;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.model.NamedCommunicator;

/** The section on messages and collectives in the report of {@code analyze}. */
final class MessageText {
  private static final int MOST_ROWS = AnalysisText.MOST_ROWS;
  private static final String[] RATES = {"B/s", "kB/s", "MB/s", "GB/s"};

  private MessageText() {}

  static void write(MessageResults results, TextPage page) throws IOException {
    NamedCommunicator on = results.scope().communicator();
    page.heading(on.isAll() ? "Messages" : "Messages on " + on.name());
    TrafficSummary traffic = results.traffic();
    CollectiveTraffic collectives = results.collectives();
    if (traffic.total().count() > 0) {
      messages(traffic, results.network(), page);
    } else {
      page.paragraph(
          "",
          (collectives.total().count() == 0 ? "None" : "No point-to-point messages")
              + (results.trace().overview().stopped().isEmpty()
                  ? "."
                  : " before the recording stopped."));
    }
    if (collectives.total().count() > 0) {
      collectives(collectives, page);
    }
  }

  private static void messages(
      TrafficSummary traffic, @Nullable NetworkRates network, TextPage page) {
    List<SizeClass> sizes = traffic.sizes();
    boolean timed = traffic.hasDurations();
    String chosen = timed ? " The sizes that take the longest:" : " The sizes with the most bytes:";
    page.paragraph(
        "",
        "%s%s between %s of ranks.%s"
            .formatted(
                Phrases.counted(traffic.total().count(), "message", "messages"),
                traffic.hasSizes() ? " with " + bytes(traffic.total().bytes()) : "",
                Phrases.counted(traffic.pairs(), "pair", "pairs"),
                sizes.size() > MOST_ROWS ? chosen : ""));
    NetworkRates shown = timed ? network : null;
    TextTable table =
        new TextTable("Bytes", "Count", timed ? "Rate" : "", shown == null ? "" : "Network")
            .right(0, 4);
    sizes.stream()
        .sorted(
            Comparator.comparingDouble(size -> timed ? -size.flow().nanos() : -size.flow().bytes()))
        .limit(MOST_ROWS)
        .sorted(Comparator.comparingLong(SizeClass::least))
        .forEach(
            size ->
                table.row(
                    size.least() + (size.most() > size.least() ? "-" + size.most() : ""),
                    size.flow().count(),
                    timed ? rate(size.flow().rate()) : "",
                    shown == null ? "" : rate(size.attainable(shown))));
    if (!sizes.isEmpty()) {
      page.table(table);
    }
    if (shown != null) {
      page.paragraph("", "Network: " + shown.source() + ".");
    }
  }

  private static void collectives(CollectiveTraffic collectives, TextPage page) {
    Volume total = collectives.total();
    List<Operation> operations = collectives.operations();
    page.paragraph(
        "",
        "%s%s on %s%s.%s"
            .formatted(
                Phrases.counted(total.count(), "collective call", "collective calls"),
                total.bytes().isEmpty() ? "" : " with " + bytes(total.bytes().getAsLong()),
                Phrases.counted(collectives.ranks().size(), "rank", "ranks"),
                total.bytes().isEmpty() ? "" : heaviest(collectives.ranks()),
                operations.size() > MOST_ROWS ? " The largest:" : ""));
    TextTable table = new TextTable("Collective", "Calls", "Bytes", "Communicator").right(1, 3);
    for (Operation row : operations.subList(0, Math.min(MOST_ROWS, operations.size()))) {
      Volume calls = row.calls();
      Object bytes = calls.bytes().isPresent() ? calls.bytes().getAsLong() : "unknown";
      table.row(row.name(), calls.count(), bytes, row.where());
    }
    page.table(table);
  }

  /** Names the ranks with the most bytes, unless all have as many. */
  private static String heaviest(List<Rank> ranks) {
    long most =
        ranks.stream().mapToLong(rank -> rank.calls().bytes().orElseThrow()).max().orElseThrow();
    List<Rank> top =
        ranks.stream().filter(rank -> rank.calls().bytes().orElseThrow() == most).toList();
    return top.size() == ranks.size()
        ? ""
        : "; the most for one is %s, on %s"
            .formatted(bytes(most), Phrases.ranks(top.stream().mapToInt(Rank::process)));
  }

  private static String bytes(long bytes) {
    return Phrases.counted(bytes, "byte", "bytes");
  }

  private static String rate(OptionalDouble rate) {
    if (rate.isEmpty()) {
      return "unknown";
    }
    double value = rate.getAsDouble();
    int unit = 0;
    for (; value >= 1000 && unit < RATES.length - 1; unit++) {
      value /= 1000;
    }
    return String.format(Locale.ROOT, "%.1f %s", value, RATES[unit]);
  }
}
