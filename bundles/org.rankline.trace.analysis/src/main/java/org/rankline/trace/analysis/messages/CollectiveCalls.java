package org.rankline.trace.analysis.messages;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.rankline.core.Progress;
import org.rankline.trace.Capability;
import org.rankline.trace.Category;
import org.rankline.trace.Paradigm;
import org.rankline.trace.Shape;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.CallRecords;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Overview;
import org.rankline.trace.mpi.MpiCall;
import org.rankline.trace.mpi.MpiCalls;

/** Reads the calls that begin collective operations from the index. */
final class CollectiveCalls {
  private static final int CHECK_EVERY = 1 << 16;

  /** Takes one rank's part in one operation. A negative size is not known. */
  interface Visitor {
    void visit(int process, String operation, long communicator, long bytes);
  }

  private CollectiveCalls() {}

  /** Visits those of the scope, by process. */
  static void scan(Query query, MessageScope scope, Progress progress, Visitor visitor) {
    Overview overview = query.overview();
    MpiCall[] calls = calls(overview.categories());
    if (Arrays.stream(calls).allMatch(Objects::isNull)) {
      return;
    }
    Visitor chosen =
        (process, operation, communicator, bytes) -> {
          if (scope.communicator().covers(communicator)) {
            visitor.visit(process, operation, communicator, bytes);
          }
        };
    // A converted file has a record for each collective, with zeros where its source had nothing.
    boolean sized = overview.has(Capability.ROOTS);
    int timelines = overview.timelines().size();
    for (int timeline = 0; timeline < timelines; timeline++) {
      progress.report("Counting collectives", (double) timeline / timelines);
      int process = overview.timelines().get(timeline).process();
      Cursor state = query.cursor(timeline, DrawableKind.STATES, scope.range());
      for (long seen = 0; state.next(); seen++) {
        if (seen % CHECK_EVERY == 0) {
          progress.checkCancelled();
        }
        MpiCall call = calls[state.category()];
        if (call != null && scope.holds(state.start())) {
          visit(process, call, state, sized, chosen);
        }
      }
    }
  }

  private static void visit(
      int process, MpiCall call, Cursor state, boolean sized, Visitor visitor) {
    long otherwise = call.role() == MpiCall.Role.BARRIER ? 0 : CallRecords.UNKNOWN;
    boolean recorded = false;
    for (CallRecords record = state.records(); record.next(); ) {
      if (record.type() == CallRecords.Type.COLLECTIVE) {
        recorded = true;
        long bytes = sized && record.bytes() >= 0 ? record.bytes() : otherwise;
        visitor.visit(process, call.name(), record.communicator(), bytes);
      }
    }
    if (!recorded && call.role() != MpiCall.Role.START) {
      visitor.visit(process, call.name(), state.communicator(), otherwise);
    }
  }

  /** By category, the call if it can begin a collective; else null. */
  private static MpiCall[] calls(List<Category> categories) {
    boolean bare = categories.stream().noneMatch(category -> category.name().startsWith("MPI_"));
    return categories.stream()
        .map(
            category ->
                Optional.of(category)
                    .filter(state -> state.shape() == Shape.STATE)
                    .filter(state -> state.paradigm() != Paradigm.USER)
                    .map(Category::name)
                    .flatMap(
                        name ->
                            MpiCalls.spelled(name)
                                .or(() -> bare ? MpiCalls.bare(name) : Optional.empty()))
                    .filter(CollectiveCalls::begins)
                    .orElse(null))
        .toArray(MpiCall[]::new);
  }

  /** Making a persistent request moves nothing; each start of it does. */
  private static boolean begins(MpiCall call) {
    return call.role() == MpiCall.Role.START
        || call.family() == MpiCall.Family.COLLECTIVE
            && call.role() != MpiCall.Role.LOCAL
            && call.mode() != MpiCall.Mode.PERSISTENT;
  }
}
