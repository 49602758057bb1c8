package org.rankline.trace.analysis.messages;

import java.util.List;
import org.rankline.trace.analysis.report.ResultTable;
import org.rankline.trace.model.NamedCommunicator;

/** Collectives and communicators as tables, for CSV and JSON. What is not known is null. */
public final class CollectiveTables {
  private CollectiveTables() {}

  /** A row for each operation and communicator. */
  public static ResultTable operations(CollectiveTraffic traffic) {
    return ResultTable.of(
        List.of("operation", "communicator", "communicatorName", "calls", "bytes"),
        () ->
            traffic.operations().stream()
                .map(
                    row ->
                        new Object[] {
                          row.name(),
                          row.communicator().map(NamedCommunicator::number).orElse(null),
                          row.where(),
                          row.calls().count(),
                          bytes(row.calls())
                        }));
  }

  /** A row for each rank that made a collective call. */
  public static ResultTable ranks(CollectiveTraffic traffic) {
    return ResultTable.of(
        List.of("process", "calls", "bytes"),
        () ->
            traffic.ranks().stream()
                .map(row -> new Object[] {row.process(), row.calls().count(), bytes(row.calls())}));
  }

  /** A row for each of the busiest communicators. */
  public static ResultTable communicators(CommunicatorTraffic traffic) {
    return ResultTable.of(
        List.of(
            "communicator",
            "communicatorName",
            "ranks",
            "messages",
            "messageBytes",
            "collectiveCalls",
            "collectiveBytes"),
        () ->
            traffic.busiest().stream()
                .map(
                    use ->
                        new Object[] {
                          use.communicator().number(),
                          use.communicator().name(),
                          use.ranks().isPresent() ? use.ranks().getAsInt() : null,
                          use.messages().count(),
                          bytes(use.messages()),
                          use.collectives().count(),
                          bytes(use.collectives())
                        }));
  }

  private static Long bytes(Volume volume) {
    return volume.bytes().isPresent() ? volume.bytes().getAsLong() : null;
  }
}
