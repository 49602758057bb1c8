package org.rankline.trace.service;

import java.util.List;
import org.rankline.trace.analysis.messages.Block;
import org.rankline.trace.analysis.messages.CollectiveTraffic;
import org.rankline.trace.analysis.messages.CommunicatorSearch;
import org.rankline.trace.analysis.messages.CommunicatorTraffic;
import org.rankline.trace.analysis.messages.Grid;
import org.rankline.trace.analysis.messages.MatrixPage;
import org.rankline.trace.analysis.messages.MessageScope;
import org.rankline.trace.analysis.messages.TrafficSummary;
import org.rankline.trace.model.NamedCommunicator;

/** Requests about the data that ranks exchanged, and the communicators that carried it. */
public sealed interface MessageRequest<A> extends Request<A> {
  /** The number, bytes and sizes of the point-to-point messages. */
  record CountMessages(MessageScope scope) implements MessageRequest<TrafficSummary> {}

  /** A block of their matrix, in bins. */
  record BinMessages(MessageScope scope, Block block, int ranksPerBin)
      implements MessageRequest<Grid> {}

  /** The cells of their matrix, from this row on. */
  record ListPairs(MessageScope scope, int firstRow) implements MessageRequest<MatrixPage> {}

  /** The calls and bytes of collectives. */
  record CountCollectives(MessageScope scope) implements MessageRequest<CollectiveTraffic> {}

  /** What each communicator carried. */
  record CountCommunicators(MessageScope scope) implements MessageRequest<CommunicatorTraffic> {}

  /** The world and the communicators that the program named, without reading a drawable. */
  record ListNamedCommunicators() implements MessageRequest<List<NamedCommunicator>> {}

  /** The communicator of this name or number. */
  record FindCommunicator(String text) implements MessageRequest<CommunicatorSearch> {}
}
