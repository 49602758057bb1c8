package org.rankline.cli.analyze;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.messages.CollectiveTables;
import org.rankline.trace.analysis.messages.CollectiveTraffic;
import org.rankline.trace.analysis.messages.CommunicatorTraffic;
import org.rankline.trace.analysis.messages.MessageScope;
import org.rankline.trace.analysis.messages.NetworkRates;
import org.rankline.trace.analysis.messages.Traffic.Visitor;
import org.rankline.trace.analysis.messages.TrafficCsv;
import org.rankline.trace.analysis.messages.TrafficSummary;
import org.rankline.trace.service.MessageRequest.CountCollectives;
import org.rankline.trace.service.MessageRequest.CountCommunicators;
import org.rankline.trace.service.MessageRequest.CountMessages;
import org.rankline.trace.service.TraceSnapshot;

/**
 * The messages and collectives that {@code analyze} was asked for.
 *
 * @param network null without a benchmark
 */
record MessageResults(
    TraceSnapshot trace, MessageScope scope, @Nullable NetworkRates network, Progress progress) {
  TrafficSummary traffic() throws IOException {
    return trace.ask(new CountMessages(scope), progress);
  }

  CollectiveTraffic collectives() throws IOException {
    return trace.ask(new CountCollectives(scope), progress);
  }

  CommunicatorTraffic communicators() throws IOException {
    return trace.ask(new CountCommunicators(scope), progress);
  }

  void forEachPair(TrafficSummary traffic, Visitor<IOException> visitor) throws IOException {
    trace.forEachPair(traffic, progress, visitor);
  }

  /** What the figures of messages and of collectives leave out. */
  List<String> notes() throws IOException {
    List<String> notes = new ArrayList<>(traffic().notes());
    notes.addAll(collectives().notes());
    return notes;
  }

  /** Writes a table {@linkplain AnalysisCsv#isOfMessages of messages}, and returns its notes. */
  List<String> writeCsv(AnalysisCsv table, Appendable out) throws IOException {
    if (table == AnalysisCsv.COMMUNICATORS) {
      CommunicatorTraffic communicators = communicators();
      CollectiveTables.communicators(communicators).writeCsv(out);
      return communicators.notes();
    }
    CollectiveTraffic collectives = collectives();
    if (table == AnalysisCsv.COLLECTIVES) {
      CollectiveTables.operations(collectives).writeCsv(out);
      return collectives.notes();
    }
    if (table == AnalysisCsv.COLLECTIVE_RANKS) {
      CollectiveTables.ranks(collectives).writeCsv(out);
      return collectives.notes();
    }
    TrafficSummary traffic = traffic();
    if (table == AnalysisCsv.SIZES) {
      TrafficCsv.sizes(traffic, network, out);
    } else {
      forEachPair(traffic, TrafficCsv.matrix(traffic, out));
    }
    List<String> notes = new ArrayList<>(traffic.notes());
    if (traffic.total().count() == 0 && collectives.total().count() > 0) {
      notes.add("There are only collectives, which --csv collectives lists.");
    }
    return notes;
  }
}
