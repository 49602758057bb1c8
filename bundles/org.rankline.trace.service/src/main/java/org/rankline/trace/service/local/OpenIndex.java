package org.rankline.trace.service.local;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.clock.Repair;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.service.AnalysisRequest;
import org.rankline.trace.service.CallTreeRequest;
import org.rankline.trace.service.Clock;
import org.rankline.trace.service.MessageRequest;
import org.rankline.trace.service.ProfileRequest;
import org.rankline.trace.service.Request;
import org.rankline.trace.service.SearchRequest;
import org.rankline.trace.service.TimelineRequest;
import org.rankline.trace.service.TraceRequest;

/** One index, which hands each request to the class that answers its kind. */
final class OpenIndex {
  private final Trace trace;
  private final Optional<Repair> repair;
  private final boolean shifted;
  private final TraceAnswers whole;
  private final AnalysisAnswers analysis;
  private final TimelineAnswers timeline;
  private final SearchAnswers search;
  private final MessageAnswers messages;
  private final CallTreeAnswers calls;

  /** Takes over the trace, whose clock this repair made. */
  OpenIndex(Trace trace, Optional<Repair> repair, List<Path> files) {
    this.trace = trace;
    this.repair = repair;
    whole = new TraceAnswers(repair, files);
    analysis = new AnalysisAnswers(repair);
    shifted = repair.filter(Repair::movedTimes).isPresent();
    messages = new MessageAnswers(shifted);
    timeline = new TimelineAnswers(analysis, shifted);
    calls = new CallTreeAnswers(analysis);
    search = new SearchAnswers(timeline);
  }

  Clock clock() {
    return repair.isEmpty() ? Clock.RECORDED : Clock.REPAIRED;
  }

  // Java 17 cannot tell from a test of the request's class what A is.
  @SuppressWarnings("unchecked")
  <A> A answer(Request<A> request, Progress progress) throws IOException {
    try (Query query = trace.query()) {
      return (A) dispatch(request, query, progress);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private Object dispatch(Request<?> request, Query query, Progress progress) throws IOException {
    if (request instanceof TraceRequest<?> asked) {
      return whole.answer(asked, query, progress);
    }
    if (request instanceof TimelineRequest<?> asked) {
      return timeline.answer(asked, query, progress);
    }
    if (request instanceof SearchRequest<?> asked) {
      return search.answer(asked, query, progress);
    }
    if (request instanceof ProfileRequest<?> asked) {
      return ProfileAnswers.answer(asked, query, shifted, progress);
    }
    if (request instanceof AnalysisRequest<?> asked) {
      return analysis.answer(asked, query, progress);
    }
    if (request instanceof CallTreeRequest<?> asked) {
      return calls.answer(asked, query, progress);
    }
    return messages.answer((MessageRequest<?>) request, query, progress);
  }

  void close() {
    trace.close();
  }
}
