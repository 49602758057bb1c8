package org.rankline.trace.service;

import java.io.IOException;
import java.util.Optional;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.clock.Repair;
import org.rankline.trace.analysis.messages.MatrixPage;
import org.rankline.trace.analysis.messages.Traffic;
import org.rankline.trace.analysis.messages.TrafficSummary;
import org.rankline.trace.model.Overview;
import org.rankline.trace.service.MessageRequest.ListPairs;
import org.rankline.trace.service.TraceRequest.Describe;

/**
 * A service on one clock, with the overview that goes with it. It is what a front end holds while
 * it shows a trace. Whoever opened the service closes it.
 *
 * @param clock never {@link Clock#AUTO}
 * @param repair what made that clock; empty for the recorded one
 */
public record TraceSnapshot(
    TraceService service,
    Clock clock,
    Overview overview,
    Optional<Repair> repair,
    boolean complete) {
  /** Asks for the overview, which repairs the clocks if need be. */
  public static TraceSnapshot of(TraceService service, Clock clock, Progress progress)
      throws IOException {
    Answer<TraceRequest.Description> answer = service.ask(new Describe(), clock, progress);
    return new TraceSnapshot(
        service,
        answer.clock(),
        answer.value().overview(),
        answer.value().repair(),
        answer.complete());
  }

  /** Whether a repair has moved its times, so that they do not tell how long a message took. */
  public boolean isShifted() {
    return repair.filter(Repair::movedTimes).isPresent();
  }

  /** The value of the answer on this clock. */
  public <A> A ask(Request<A> request, Progress progress) throws IOException {
    return service.ask(request, clock, progress).value();
  }

  /** Visits every cell of the matrix that has a message, asking for a page at a time. */
  public void forEachPair(
      TrafficSummary traffic, Progress progress, Traffic.Visitor<IOException> visitor)
      throws IOException {
    Progress cancellation = progress.silent();
    for (int row = 0; row < traffic.rankCount(); ) {
      progress.report("Reading the matrix", (double) row / traffic.rankCount());
      MatrixPage page = ask(new ListPairs(traffic.scope(), row), cancellation);
      for (Traffic.Cell cell : page.cells()) {
        visitor.visit(cell);
      }
      row = page.next();
    }
  }
}
