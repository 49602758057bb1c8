package org.rankline.trace.formats;

import java.util.List;
import org.rankline.trace.formats.clog1.Clog1Format;
import org.rankline.trace.formats.clog2.Clog2Format;
import org.rankline.trace.formats.otf2.Otf2Format;
import org.rankline.trace.formats.slog1.Slog1Format;
import org.rankline.trace.formats.slog2.Slog2Format;
import org.rankline.trace.read.TraceFormat;

/** The trace formats that come with Rankline. */
public final class Formats {
  private Formats() {}

  /**
   * In the order in which they are asked whether they know a file. CLOG-1, which has no magic
   * number, stays last.
   */
  public static List<TraceFormat> all() {
    return List.of(
        new Clog2Format(),
        new Slog1Format(),
        new Slog2Format(),
        new Otf2Format(),
        new Clog1Format());
  }
}
