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
    long value = end.isSend() ? value(end, end.request(), 0) : value(end, 0, end.request());
    Oddity kind = Oddity.ofMessage(end.isSend(), inGap || out.catalog.endsInGap(end.peer()));
    long peer = IndexLayout.pair(end.tag(), end.peer());
    out.loose(kind, end.timeline(), end.timeline(), category(), end.time(), peer, value);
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
