package org.rankline.trace.service;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.rankline.trace.service.AnalysisRequest.NO_ROOT;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.rankline.trace.Awaited;
import org.rankline.trace.Capability;
import org.rankline.trace.Ending;
import org.rankline.trace.OpenCall;
import org.rankline.trace.Shape;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.read.ThreadStream;
import org.rankline.trace.render.Insight;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Theme;
import org.rankline.trace.render.Viewport;
import org.rankline.trace.service.TimelineRequest.DetailsAt;
import org.rankline.trace.service.view.Details;
import org.rankline.trace.service.view.LookSettings;
import org.rankline.trace.service.view.RowArrangement;
import org.rankline.trace.service.view.ViewSettings;

/** For whom the call under the pointer waited. A pixel is a nanosecond. */
class WaitDetailsTest extends ServiceCase {
  private Map<String, String> onRank1At(int time) throws IOException {
    Viewport view = Viewport.of(trace.overview(), 1000, 120).withRange(new TimeRange(0, 1000));
    Look look = new Look(trace.overview(), Theme.LIGHT).showing(Insight.of(NO_ROOT, false, false));
    return ask(new DetailsAt(
            ViewSettings.of(view, RowArrangement.DEFAULT), LookSettings.of(look), time, 100))
        .orElseThrow()
        .facts();
  }

  /** Rank 1 polls from 100, without a break, for what rank 0 sends at 600. */
  @Test
  void everyPollOfALoopTellsOfTheLoopsWait() throws IOException {
    make(
        sink -> {
          sink.declare(Capability.values());
          int send = MadeTrace.define(sink, "MPI_Send", Shape.STATE, 1);
          int post = MadeTrace.define(sink, "MPI_Irecv", Shape.STATE, 2);
          int test = MadeTrace.define(sink, "MPI_Test", Shape.STATE, 3);
          ThreadStream sender = sink.stream(sink.timeline(0, 0));
          sender.enter(send, 600);
          sender.send(600, 0, 1, 0, 8, 0);
          sender.leave(send, 620);
          ThreadStream poller = sink.stream(sink.timeline(1, 0));
          poller.enter(post, 0);
          poller.post(0, 0, 0, 0, 1);
          poller.leave(post, 50);
          for (long[] run : new long[][] {{100, 400}, {400, 650}}) {
            poller.enter(test, run[0]);
            poller.polls(10);
            poller.leave(test, run[1]);
          }
          poller.enter(test, 650);
          poller.receive(700, 0, 0, 0, 8, 1);
          poller.leave(test, 750);
        });
    for (int time : new int[] {200, 500, 740}) {
      assertEquals("500 ns for rank 0 (Late sender)", onRank1At(time).get(Details.WAITED));
    }
    assertNull(onRank1At(25).get(Details.WAITED));
  }

  @Test
  void aStuckCallTellsForWhomItStillWaits() throws IOException {
    make(
        sink -> {
          sink.declare(Capability.values());
          int receive = MadeTrace.define(sink, "MPI_Recv", Shape.STATE, 1);
          for (int rank = 0; rank < 2; rank++) {
            int timeline = sink.timeline(rank, 0);
            sink.stream(timeline).enter(receive, 100);
            Awaited other = new Awaited(Awaited.Kind.RECEIVE, 0, 1 - rank, 5, 0);
            sink.openCall(
                timeline, new OpenCall("MPI_Recv", 100, OptionalLong.empty(), List.of(other), 1));
            sink.ended(rank, new Ending(Ending.Kind.SIGNALLED, 15).at(900));
          }
        });
    Map<String, String> facts = onRank1At(500);
    assertEquals("at least 800 ns", facts.get("Duration"));
    assertTrue(facts.get(Details.WAITING_FOR).contains("tag 5"), facts.toString());
  }
}
