package org.rankline.trace.analysis.links;

import java.nio.ByteBuffer;
import java.util.BitSet;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.model.Overview;

/** The requests of an arrow's two ends, or {@link InfoWords#NONE}. */
final class ArrowRequests {
  /** The readers' form, which is taken apart without making text of it. */
  private static final String PACKED = "sendRequest=%l recvRequest=%l";

  private final BitSet packed = new BitSet();

  ArrowRequests(Overview overview) {
    for (int category = 0; category < overview.categories().size(); category++) {
      packed.set(category, overview.categories().get(category).info().template().equals(PACKED));
    }
  }

  long ofSend(Cursor arrow) {
    return read(arrow, 0, "sendRequest=");
  }

  long ofReceive(Cursor arrow) {
    return read(arrow, Long.BYTES, "recvRequest=");
  }

  private long read(Cursor arrow, int offset, String key) {
    if (!packed.get(arrow.category())) {
      return InfoWords.number(arrow.info(), key);
    }
    byte[] info = arrow.infoBytes();
    return info.length == 2 * Long.BYTES
        ? ByteBuffer.wrap(info).getLong(offset) & Long.MAX_VALUE
        : InfoWords.NONE;
  }
}
