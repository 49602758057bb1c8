package org.rankline.trace.service.local;

import java.io.IOException;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.messages.Grid;
import org.rankline.trace.analysis.messages.MatrixPage;
import org.rankline.trace.analysis.messages.Traffic;
import org.rankline.trace.analysis.messages.TrafficSummary;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.service.MessageRequest;
import org.rankline.trace.service.MessageRequest.BinMessages;
import org.rankline.trace.service.MessageRequest.CountMessages;
import org.rankline.trace.service.MessageRequest.ListPairs;

/** Answers each {@link MessageRequest}, and keeps the count of the last range. */
final class MessageAnswers {
  private final LastValue<TimeRange, Traffic> counted = new LastValue<>();

  Object answer(MessageRequest<?> request, Query query, Progress progress) throws IOException {
    Traffic traffic =
        counted.get(request.range(), () -> Traffic.of(query, request.range(), progress));
    if (request instanceof CountMessages) {
      return TrafficSummary.of(traffic);
    }
    if (request instanceof BinMessages bins) {
      return Grid.of(query, traffic, bins.block(), bins.ranksPerBin(), progress);
    }
    return MatrixPage.of(query, traffic, ((ListPairs) request).firstRow(), progress);
  }
}
