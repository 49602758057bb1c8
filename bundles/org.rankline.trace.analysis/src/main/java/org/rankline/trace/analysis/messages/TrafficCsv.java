package org.rankline.trace.analysis.messages;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.OptionalDouble;
import org.rankline.core.Csv;
import org.rankline.trace.model.Times;

/** The matrix and the size classes as CSV. What is not known is an empty field. */
public final class TrafficCsv {
  private static final MathContext DIGITS = new MathContext(12);

  private TrafficCsv() {}

  /** Writes the header of the matrix, and returns what writes the row of a pair of ranks. */
  public static Traffic.Visitor<IOException> matrix(TrafficSummary traffic, Appendable out)
      throws IOException {
    Csv csv =
        new Csv(
            out,
            "sender",
            "receiver",
            "messages",
            "bytes",
            "minSeconds",
            "meanSeconds",
            "maxSeconds",
            "bytesPerSecond");
    return cell -> {
      Flow flow = cell.flow();
      csv.row(
          cell.sender(),
          cell.receiver(),
          flow.count(),
          traffic.hasSizes() ? flow.bytes() : null,
          flow.timed() > 0 ? Times.seconds(flow.shortest()) : null,
          flow.timed() > 0 ? Times.seconds(Math.round(flow.mean().orElseThrow())) : null,
          flow.timed() > 0 ? Times.seconds(flow.longest()) : null,
          traffic.hasSizes() ? number(flow.rate()) : null);
    };
  }

  /** A row for each size class that has a message. The network may be null. */
  public static void sizes(TrafficSummary traffic, NetworkRates network, Appendable out)
      throws IOException {
    Csv csv =
        new Csv(
            out,
            "minBytes",
            "maxBytes",
            "messages",
            "bytes",
            "bytesPerSecond",
            "networkBytesPerSecond");
    for (SizeClass size : traffic.sizes()) {
      csv.row(
          size.least(),
          size.most(),
          size.flow().count(),
          size.flow().bytes(),
          number(size.flow().rate()),
          network == null ? null : number(size.attainable(network)));
    }
  }

  private static BigDecimal number(OptionalDouble value) {
    return value.isEmpty()
        ? null
        : new BigDecimal(value.getAsDouble(), DIGITS).stripTrailingZeros();
  }
}
