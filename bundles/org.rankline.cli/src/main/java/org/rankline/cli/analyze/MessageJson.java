package org.rankline.cli.analyze;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.rankline.cli.output.JsonOutput;
import org.rankline.trace.analysis.messages.CollectiveTables;
import org.rankline.trace.analysis.messages.CollectiveTraffic;
import org.rankline.trace.analysis.messages.Flow;
import org.rankline.trace.analysis.messages.NetworkRates;
import org.rankline.trace.analysis.messages.SizeClass;
import org.rankline.trace.analysis.messages.Traffic.Cell;
import org.rankline.trace.analysis.messages.TrafficSummary;
import org.rankline.trace.model.Times;

/** The messages in {@code analyze --json}. The matrix can have millions of cells, so it streams. */
final class MessageJson {
  private static final List<String> CELL =
      List.of(
          "sender receiver messages bytes minSeconds meanSeconds maxSeconds bytesPerSecond"
              .split(" "));
  private static final List<String> SIZE =
      List.of("minBytes maxBytes messages bytes bytesPerSecond networkBytesPerSecond".split(" "));

  private MessageJson() {}

  static void write(MessageResults results, JsonWriter json) throws IOException {
    CollectiveTraffic collectives = results.collectives();
    JsonOutput.table(
        json, "communicators", CollectiveTables.communicators(results.communicators()));
    JsonOutput.table(json, "collectives", CollectiveTables.operations(collectives));
    JsonOutput.table(json, "collectivesByRank", CollectiveTables.ranks(collectives));
    TrafficSummary traffic = results.traffic();
    json.name("sizes").beginArray();
    for (SizeClass size : traffic.sizes()) {
      size(size, results.network(), json);
    }
    json.endArray();
    json.name("matrix").beginArray();
    results.forEachPair(traffic, cell -> cell(cell, traffic.hasSizes(), json));
    json.endArray();
  }

  private static void size(SizeClass size, @Nullable NetworkRates network, JsonWriter json)
      throws IOException {
    JsonOutput.object(
        json,
        SIZE,
        size.least(),
        size.most(),
        size.flow().count(),
        size.flow().bytes(),
        rate(size.flow().rate()),
        network == null ? null : rate(size.attainable(network)));
  }

  private static void cell(Cell cell, boolean hasSizes, JsonWriter json) throws IOException {
    Flow flow = cell.flow();
    boolean timed = flow.timed() > 0;
    JsonOutput.object(
        json,
        CELL,
        cell.sender(),
        cell.receiver(),
        flow.count(),
        hasSizes ? flow.bytes() : null,
        timed ? Times.seconds(flow.shortest()) : null,
        timed ? Times.seconds(Math.round(flow.mean().orElseThrow())) : null,
        timed ? Times.seconds(flow.longest()) : null,
        hasSizes ? rate(flow.rate()) : null);
  }

  private static @Nullable BigDecimal rate(OptionalDouble rate) {
    return rate.isPresent()
        ? BigDecimal.valueOf(Math.rint(rate.getAsDouble() * 1000) / 1000)
        : null;
  }
}
