package org.rankline.trace.index.build;

import java.io.IOException;
import org.rankline.trace.Category;
import org.rankline.trace.Oddity;
import org.rankline.trace.index.match.MessageEnd;
import org.rankline.trace.index.match.MessageMatcher;
import org.rankline.trace.index.store.IndexLayout;

/** Makes arrows and loose halves of what the matcher finds, in a category of their own. */
final class ArrowWriter implements MessageMatcher.Output {
  private final DrawableWriter out;
  private int category = -1;

  ArrowWriter(DrawableWriter out) {
    this.out = out;
  }

  @Override
  public void matched(MessageEnd send, MessageEnd receive) throws IOException {
    long value = value(send, send.request(), receive.request());
    out.arrowBytes += send.bytes();
    out.arrow(
        send.timeline(),
        send.time(),
        receive.timeline(),
        receive.time(),
        category(),
        send.tag(),
        value);
  }

  @Override
  public void unmatched(MessageEnd end, boolean inGap) throws IOException {
    boolean unrecorded = inGap || out.catalog.endsInGap(end.peer());
    loose(Oddity.ofMessage(end.isSend(), unrecorded), end, end.timeline());
  }

  /** {@code row} is the writer's number for the end's timeline. */
  void loose(Oddity kind, MessageEnd end, int row) throws IOException {
    long value = kind.isSend() ? value(end, end.request(), 0) : value(end, 0, end.request());
    long peer = IndexLayout.pair(end.tag(), end.peer());
    out.loose(kind, end.timeline(), row, category(), end.time(), peer, value);
  }

  @Override
  public void warn(String message) {
    out.catalog.warn(message);
  }

  private long value(MessageEnd end, long sendRequest, long receiveRequest) throws IOException {
    if ((end.communicator() | sendRequest | receiveRequest) == 0) {
      return end.bytes();
    }
    out.fields.clear().add(end.communicator()).add(sendRequest).add(receiveRequest);
    return out.infos.addTyped(end.bytes(), out.fields);
  }

  private int category() {
    if (category < 0) {
      category = out.catalog.newCategory();
      out.catalog.define(category, Category.MESSAGE);
    }
    return category;
  }
}
