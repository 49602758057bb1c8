package org.rankline.trace.export.records;

import java.io.IOException;
import java.util.List;
import org.rankline.trace.model.Gap;

/** Takes the records of one thread, in time order. */
public interface RecordWriter {
  /** The time of the records that follow. */
  void at(long time) throws IOException;

  void enter(Call call) throws IOException;

  /**
   * Ends a call.
   *
   * @param inside those that began in it and outlast it, outermost first
   */
  void leave(Call call, List<Call> inside) throws IOException;

  void strayEnd(int category, long communicator) throws IOException;

  void event(int category, byte[] info) throws IOException;

  void message(MessageEnd end) throws IOException;

  /** Keeps the place of a receive that was posted by a call outside the range. */
  void post(long request) throws IOException;

  void beginGap(Gap gap) throws IOException;

  void endGap() throws IOException;
}
