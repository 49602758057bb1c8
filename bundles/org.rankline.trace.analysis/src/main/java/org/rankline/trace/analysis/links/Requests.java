package org.rankline.trace.analysis.links;

import java.io.Closeable;
import java.io.IOException;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.ScratchLongs;

/** The requests at both ends of each message. A trace that has none takes no room for them. */
final class Requests implements Closeable {
  private final ScratchLongs words;

  /** Only ever set, so threads may race here. */
  private boolean any;

  Requests(Query query, long messages) throws IOException {
    words = query.scratch(2 * messages);
  }

  void set(long message, long send, long receive) {
    if ((send | receive) != 0) {
      if (!any) {
        any = true;
      }
      words.set(2 * message, send);
      words.set(2 * message + 1, receive);
    }
  }

  long ofSend(long message) {
    return any ? words.get(2 * message) : 0;
  }

  long ofReceive(long message) {
    return any ? words.get(2 * message + 1) : 0;
  }

  @Override
  public void close() throws IOException {
    words.close();
  }
}
