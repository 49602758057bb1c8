package org.rankline.trace.analysis.links;

import java.nio.ByteBuffer;
import java.util.BitSet;
import org.rankline.trace.Overview;
import org.rankline.trace.index.Cursor;

/** The requests of an arrow's two ends, or {@link InfoWords#NONE}. */
final class ArrowRequests {
  /** The readers' form, which is taken apart without making text of it. */
  private static final String PACKED = "sendRequest=%l recvRequest=%l";

  long send;
  long receive;
  private final BitSet packed = new BitSet();

  ArrowRequests(Overview overview) {
    for (int category = 0; category < overview.categories().size(); category++) {
      packed.set(category, overview.categories().get(category).info().template().equals(PACKED));
    }
  }

  void read(Cursor arrow) {
    if (packed.get(arrow.category())) {
      ByteBuffer info = ByteBuffer.wrap(arrow.infoBytes());
      boolean whole = info.remaining() == 2 * Long.BYTES;
      send = whole ? info.getLong() & Long.MAX_VALUE : InfoWords.NONE;
      receive = whole ? info.getLong() & Long.MAX_VALUE : InfoWords.NONE;
    } else {
      String info = arrow.info();
      send = InfoWords.number(info, "sendRequest=");
      receive = InfoWords.number(info, "recvRequest=");
    }
  }
}
