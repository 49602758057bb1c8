package org.rankline.trace.service.local;

import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.rankline.trace.Capability;
import org.rankline.trace.analysis.messages.CommunicatorTraffic;
import org.rankline.trace.index.query.CommunicatorNames;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.CallRecords;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.mpi.MpiCall;
import org.rankline.trace.mpi.MpiCalls;

/** Finds the communicators of a call or a message, for its details. */
final class CommunicatorFact {
  private static final int MOST_NAMED = 3;

  private CommunicatorFact() {}

  /** Their names; empty if it has none, or the trace does not say. */
  static String of(Drawable drawable, Query query) {
    Set<Long> numbers = numbers(drawable, query);
    CommunicatorNames names = new CommunicatorNames(query);
    return numbers.stream().limit(MOST_NAMED).map(names::name).collect(Collectors.joining("; "))
        + (numbers.size() > MOST_NAMED ? "; and " + (numbers.size() - MOST_NAMED) + " more" : "");
  }

  private static Set<Long> numbers(Drawable drawable, Query query) {
    if (drawable instanceof Drawable.Event || !query.overview().has(Capability.COMMUNICATORS)) {
      return Set.of();
    }
    boolean message =
        drawable instanceof Drawable.Arrow
            || drawable instanceof Drawable.Loose half && half.kind().isMessage();
    if (message && !CommunicatorTraffic.isTold(query.overview())) {
      return Set.of();
    }
    Set<Long> numbers = new LinkedHashSet<>();
    TimeRange start = new TimeRange(drawable.start(), drawable.start() + 1);
    // Messages that are alike in all else cannot be told apart, so each of them has its say.
    for (Cursor at = query.cursor(drawable.timeline(), kind(drawable), start); at.next(); ) {
      if (at.start() == drawable.start() && at.drawable().equals(drawable)) {
        numbers.addAll(message ? Set.of(at.communicator()) : ofCall(at, query));
      }
    }
    return numbers;
  }

  private static DrawableKind kind(Drawable drawable) {
    if (drawable instanceof Drawable.State) {
      return DrawableKind.STATES;
    }
    return drawable instanceof Drawable.Arrow ? DrawableKind.ARROWS : DrawableKind.LOOSE;
  }

  private static Set<Long> ofCall(Cursor state, Query query) {
    Optional<MpiCall> call =
        MpiCalls.spelled(query.overview().categories().get(state.category()).name())
            .filter(found -> found.role() != MpiCall.Role.LOCAL)
            .filter(found -> found.family() != MpiCall.Family.ONE_SIDED)
            .filter(found -> found.family() != MpiCall.Family.FILE);
    Set<Long> numbers = new LinkedHashSet<>();
    if (call.isEmpty()) {
      return numbers;
    }
    for (CallRecords record = state.records(); record.next(); ) {
      switch (record.type()) {
        case SEND, POST, RECEIVE, PROBING, PROBED, COLLECTIVE -> numbers.add(record.communicator());
        default -> {}
      }
    }
    numbers.remove(CallRecords.UNKNOWN);
    // A state is on the world unless its reader says otherwise, even if the call takes none.
    MpiCall.Family family = call.get().family();
    if (numbers.isEmpty()
        && (family == MpiCall.Family.COLLECTIVE
            || family == MpiCall.Family.COMMUNICATOR && state.communicator() != 0)) {
      numbers.add(state.communicator());
    }
    return numbers;
  }
}
