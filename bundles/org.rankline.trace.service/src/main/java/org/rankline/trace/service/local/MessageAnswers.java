package org.rankline.trace.service.local;

import java.io.IOException;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.messages.CollectiveTraffic;
import org.rankline.trace.analysis.messages.CommunicatorSearch;
import org.rankline.trace.analysis.messages.CommunicatorTraffic;
import org.rankline.trace.analysis.messages.Grid;
import org.rankline.trace.analysis.messages.MatrixPage;
import org.rankline.trace.analysis.messages.MessageScope;
import org.rankline.trace.analysis.messages.Traffic;
import org.rankline.trace.analysis.messages.TrafficSummary;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.service.MessageRequest;
import org.rankline.trace.service.MessageRequest.BinMessages;
import org.rankline.trace.service.MessageRequest.CountCollectives;
import org.rankline.trace.service.MessageRequest.CountCommunicators;
import org.rankline.trace.service.MessageRequest.CountMessages;
import org.rankline.trace.service.MessageRequest.FindCommunicator;
import org.rankline.trace.service.MessageRequest.ListPairs;

/** Answers each {@link MessageRequest}, and keeps the counts of the last scope. */
final class MessageAnswers {
  private final boolean shifted;
  private final LastValue<MessageScope, Traffic> messages = new LastValue<>();
  private final LastValue<MessageScope, CollectiveTraffic> collectives = new LastValue<>();
  private final LastValue<MessageScope, CommunicatorTraffic> communicators = new LastValue<>();

  /** Answers for a trace whose times a repair has shifted, or not. */
  MessageAnswers(boolean shifted) {
    this.shifted = shifted;
  }

  Object answer(MessageRequest<?> request, Query query, Progress progress) throws IOException {
    if (request instanceof CountMessages count) {
      return TrafficSummary.of(traffic(count.scope(), query, progress));
    }
    if (request instanceof BinMessages bins) {
      Traffic traffic = traffic(bins.scope(), query, progress);
      return Grid.of(query, traffic, bins.block(), bins.ranksPerBin(), progress);
    }
    if (request instanceof ListPairs list) {
      Traffic traffic = traffic(list.scope(), query, progress);
      return MatrixPage.of(query, traffic, list.firstRow(), progress);
    }
    if (request instanceof CountCollectives count) {
      return collectives(count.scope(), query, progress);
    }
    if (request instanceof CountCommunicators count) {
      MessageScope scope = count.scope();
      return communicators.get(
          scope,
          () ->
              CommunicatorTraffic.of(query, scope, collectives(scope, query, progress), progress));
    }
    if (request instanceof FindCommunicator find) {
      return CommunicatorSearch.of(query, find.text(), progress);
    }
    return CommunicatorSearch.named(query);
  }

  private CollectiveTraffic collectives(MessageScope scope, Query query, Progress progress)
      throws IOException {
    return collectives.get(scope, () -> CollectiveTraffic.of(query, scope, progress));
  }

  private Traffic traffic(MessageScope scope, Query query, Progress progress) throws IOException {
    return messages.get(scope, () -> Traffic.of(query, scope, shifted, progress));
  }
}
