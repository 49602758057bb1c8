package org.rankline.trace.service;

import org.rankline.trace.analysis.messages.Block;
import org.rankline.trace.analysis.messages.Grid;
import org.rankline.trace.analysis.messages.MatrixPage;
import org.rankline.trace.analysis.messages.TrafficSummary;
import org.rankline.trace.model.TimeRange;

/** Requests about the point-to-point messages that were sent in a range. */
public sealed interface MessageRequest<A> extends Request<A> {
  TimeRange range();

  /** Their number, bytes and sizes. */
  record CountMessages(TimeRange range) implements MessageRequest<TrafficSummary> {}

  /** A block of their matrix, in bins. */
  record BinMessages(TimeRange range, Block block, int ranksPerBin)
      implements MessageRequest<Grid> {}

  /** The cells of their matrix, from this row on. */
  record ListPairs(TimeRange range, int firstRow) implements MessageRequest<MatrixPage> {}
}
