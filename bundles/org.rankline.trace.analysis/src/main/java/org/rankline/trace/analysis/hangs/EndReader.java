package org.rankline.trace.analysis.hangs;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rankline.core.Progress;
import org.rankline.trace.Awaited;
import org.rankline.trace.Capability;
import org.rankline.trace.Category;
import org.rankline.trace.Ending;
import org.rankline.trace.Oddity;
import org.rankline.trace.OpenCall;
import org.rankline.trace.Paradigm;
import org.rankline.trace.analysis.code.Stacks;
import org.rankline.trace.analysis.links.Roles;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.CallRecords;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Gap;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.mpi.MpiCall;
import org.rankline.trace.mpi.MpiCalls;

/** Reads from the index where each rank stands at the trace's end. */
final class EndReader {
  /** A thread has left its loop if it has not polled for this long, and so many usual gaps. */
  private static final long LEAST_POLL_PAUSE = 250_000_000;

  private static final int POLL_GAPS = 4;

  private static final int CHECK_EVERY = 1 << 16;

  private final Query query;
  private final Overview overview;
  private final Progress progress;
  private final Roles roles;
  private final Stacks stacks;

  /** By category; null for what is no call of the table's. */
  private final @Nullable MpiCall[] calls;

  EndReader(Query query, Progress progress) {
    stacks = new Stacks(query.contexts());
    this.query = query;
    this.progress = progress;
    overview = query.overview();
    roles = new Roles(overview);
    calls = new MpiCall[overview.categories().size()];
    for (int category = 0; category < calls.length; category++) {
      if (roles.of(category).isMpi()) {
        calls[category] = MpiCalls.spelled(roles.name(category)).orElse(null);
      }
    }
  }

  /** The recorded ranks, ascending, with nothing read of them yet. */
  List<RankEnd> ranks() {
    List<RankEnd> ranks = new ArrayList<>();
    for (int timeline = 0; timeline < overview.timelines().size(); timeline++) {
      int process = overview.timelines().get(timeline).process();
      Ending ending = overview.ending(process);
      if (overview.isThread(timeline) && ending.kind() != Ending.Kind.NOT_RECORDED) {
        if (ranks.isEmpty() || ranks.get(ranks.size() - 1).process != process) {
          ranks.add(new RankEnd(process, ending));
        }
        ranks.get(ranks.size() - 1).timelines.add(timeline);
      }
    }
    return ranks;
  }

  /** Whether the rank may not have finished. This reads none of its states. */
  boolean mayBeStuck(RankEnd rank) {
    return switch (rank.ending.kind()) {
      case FINISHED -> false;
      case UNKNOWN ->
          !overview.facts().complete()
              || rank.timelines.stream()
                  .map(this::unfinished)
                  .flatMap(Optional::stream)
                  .anyMatch(call -> call.role != MpiCall.Role.FINALIZE);
      default -> true;
    };
  }

  /** Fills in its history and the calls that it is in. */
  void read(RankEnd rank) {
    History history = rank.history;
    for (Gap gap : query.gaps(rank.process)) {
      history.gapEnd = Math.max(history.gapEnd, gap.to());
      history.lastCall = Math.max(history.lastCall, gap.to() == Gap.OPEN ? gap.from() : gap.to());
    }
    for (int timeline : rank.timelines) {
      long last = readCalls(rank, timeline, history, collective -> {});
      history.finalized |= hasFinalizeEvent(timeline);
      Optional<BlockedCall> call = open(rank, timeline, last);
      call.ifPresent(rank.calls::add);
      history.threads += last != Long.MIN_VALUE || call.isPresent() ? 1 : 0;
    }
    if (rank.hasFinalized()) {
      rank.calls.clear();
    }
    rank.calls.forEach(call -> complete(rank, call));
    if (!rank.hasFinalized()) {
      findStack(rank);
    }
  }

  /**
   * After a fault, only the thread that had it has a last stack. Otherwise that of a call counts,
   * then that of a thread which works, and then any.
   */
  private void findStack(RankEnd rank) {
    List<Integer> known = rank.timelines.stream().filter(it -> query.lastStack(it) != 0).toList();
    if (rank.ending.origin().isOwn() && known.size() == 1) {
      rank.stack = query.lastStack(known.get(0));
      rank.faultedOutside = rank.calls.stream().noneMatch(call -> call.timeline == known.get(0));
      return;
    }
    IntStream candidates =
        rank.calls.isEmpty()
            ? IntStream.concat(
                known.stream().mapToInt(query::lastStack).filter(it -> stacks.worker(it) != 0),
                known.stream().mapToInt(query::lastStack))
            : rank.calls.stream()
                .limit(1)
                .mapToInt(call -> call.site == 0 ? query.lastStack(call.timeline) : call.site);
    rank.stack = candidates.findFirst().orElse(0);
  }

  /** Reads the collectives of a rank with one thread again. */
  void forEachCollective(RankEnd rank, Consumer<History.Collective> each) {
    History again = new History();
    rank.timelines.forEach(timeline -> readCalls(rank, timeline, again, each));
  }

  /** Returns when the thread's last call began. */
  private long readCalls(
      RankEnd rank, int timeline, History history, Consumer<History.Collective> collectives) {
    long lastStart = Long.MIN_VALUE;
    long lastEnd = Long.MIN_VALUE;
    boolean threaded = rank.timelines.stream().filter(this::hasCalls).count() > 1;
    Cursor state = query.cursor(timeline, DrawableKind.STATES, TimeRange.ALL);
    for (int read = 0; state.next(); read++) {
      if (read % CHECK_EVERY == 0) {
        progress.checkCancelled();
      }
      MpiCall call = calls[state.category()];
      if (call == null) {
        continue;
      }
      lastStart = state.start();
      history.finalized |= call.name().equals("MPI_Finalize");
      history.lastCall = Math.max(history.lastCall, state.end());
      long polls = call.polls() ? fruitlessPolls(state) : 0;
      history.polls = polls == 0 ? 0 : history.polls + polls;
      if (polls == 0) {
        if (lastEnd != Long.MIN_VALUE
            && state.start() - lastEnd > history.usualStretch
            && query.gaps(rank.process, new TimeRange(lastEnd, state.start())).isEmpty()) {
          history.stretch(state.start() - lastEnd);
        }
        lastEnd = Math.max(lastEnd, state.end());
      }
      readRecords(state, call, history, threaded, collectives);
    }
    return lastStart;
  }

  /** Whether the trace has more of a thread than its samples. */
  private boolean hasCalls(int timeline) {
    return query.count(timeline, DrawableKind.STATES) + query.count(timeline, DrawableKind.LOOSE)
            > 0
        || overview.openCall(timeline).isPresent();
  }

  private static long fruitlessPolls(Cursor poll) {
    CallRecords records = poll.records();
    while (records.next()) {
      if (records.type() == CallRecords.Type.POLLS) {
        return records.count();
      }
    }
    return 0;
  }

  private void readRecords(
      Cursor state,
      MpiCall call,
      History history,
      boolean threaded,
      Consumer<History.Collective> collectives) {
    String name = call.role() == MpiCall.Role.START ? "MPI_Start" : call.name();
    boolean counted = false;
    for (CallRecords record = state.records(); record.next(); ) {
      if (record.type() == CallRecords.Type.COLLECTIVE) {
        counted = true;
        collectives.accept(
            history.collective(
                record.communicator(), record.count(), name, record.peer(), state.start()));
      }
      history.take(record, call.role(), state.start(), threaded);
    }
    if (!counted && isBareCollective(call)) {
      collectives.accept(history.collective(state.communicator(), 0, name, -1, state.start()));
    }
  }

  /** Whether it is a collective in a trace that gives those a communicator and no record. */
  private boolean isBareCollective(MpiCall call) {
    return call.family() == MpiCall.Family.COLLECTIVE
        && call.mode() == MpiCall.Mode.BLOCKING
        && call.role() != MpiCall.Role.LOCAL
        && overview.has(Capability.COMMUNICATORS)
        && !overview.has(Capability.ROOTS);
  }

  private boolean hasFinalizeEvent(int timeline) {
    Cursor event = query.cursor(timeline, DrawableKind.EVENTS, TimeRange.ALL);
    while (event.next()) {
      if (overview.categories().get(event.category()).name().equals("MPE_Comm_finalize")) {
        return true;
      }
    }
    return false;
  }

  private Optional<BlockedCall> open(RankEnd rank, int timeline, long lastStart) {
    Optional<BlockedCall> state = unfinished(timeline);
    OpenCall open = overview.openCall(timeline).orElse(null);
    if (open == null) {
      // With later calls, only the record of its end is lost.
      return state.filter(call -> call.since >= lastStart);
    }
    if (open.lastPoll().isPresent()) {
      long polled = open.lastPoll().getAsLong();
      rank.history.lastCall = Math.max(rank.history.lastCall, polled);
      long pause = rank.alive.orElse(polled) - polled;
      long gap = (polled - open.since()) / Math.max(1, rank.history.polls - 1);
      if (state.isEmpty() && pause > Math.max(LEAST_POLL_PAUSE, POLL_GAPS * gap)) {
        return Optional.empty();
      }
    }
    MpiCall.Role role =
        MpiCalls.spelled(open.call()).map(MpiCall::role).orElse(MpiCall.Role.SERVICE);
    BlockedCall call = new BlockedCall(timeline, open.call(), role, open.isPolling(), open.since());
    call.operations.addAll(open.awaited());
    call.operationCount = open.operations();
    state.ifPresent(
        drawn -> {
          call.communicator = drawn.communicator;
          call.skipped = drawn.skipped;
          call.site = drawn.site;
        });
    return Optional.of(call);
  }

  /** The innermost MPI call that never ended, with what its own records say. */
  private Optional<BlockedCall> unfinished(int timeline) {
    BlockedCall found = null;
    for (Cursor half = query.cursor(timeline, DrawableKind.LOOSE, TimeRange.ALL); half.next(); ) {
      if (half.oddity() != Oddity.UNFINISHED_STATE) {
        continue;
      }
      MpiCall call = calls[half.category()];
      Category category = overview.categories().get(half.category());
      if (call != null || category.paradigm() == Paradigm.MPI) {
        MpiCall.Role role = call == null ? MpiCall.Role.SERVICE : call.role();
        found = new BlockedCall(timeline, roles.name(half.category()), role, false, half.start());
        found.communicator = half.communicator();
        found.site = half.site();
        addOperations(found, half.records());
        if (found.operations.isEmpty() && call != null && isBareCollective(call)) {
          found.operations.add(new Awaited(Awaited.Kind.COLLECTIVE, found.communicator, -1, 0, 0));
        }
        found.operationCount = found.operations.size();
      }
    }
    return Optional.ofNullable(found);
  }

  private static void addOperations(BlockedCall call, CallRecords record) {
    while (record.next()) {
      Awaited.Kind kind =
          switch (record.type()) {
            case SEND -> Awaited.Kind.SEND;
            case POST -> Awaited.Kind.RECEIVE;
            case PROBING -> Awaited.Kind.PROBE;
            case COLLECTIVE -> Awaited.Kind.COLLECTIVE;
            case ONE_SIDED, LOCK -> Awaited.Kind.ACCESS;
            default -> null;
          };
      if (kind == Awaited.Kind.COLLECTIVE) {
        call.skipped = record.count();
      }
      if (kind != null) {
        int tag = kind == Awaited.Kind.COLLECTIVE ? 0 : record.tag();
        call.operations.add(new Awaited(kind, record.communicator(), record.peer(), tag, 0));
      }
    }
  }

  /** Counts the call's own collective, and finds the requests that its list had no room for. */
  private static void complete(RankEnd rank, BlockedCall call) {
    History history = rank.history;
    for (Awaited operation : call.operations) {
      if (operation.kind() == Awaited.Kind.COLLECTIVE && operation.request() == 0) {
        String name = MpiCalls.spelled(call.name).map(MpiCall::name).orElse(call.name);
        call.collective =
            history.collective(
                operation.communicator(), call.skipped, name, operation.peer(), call.since);
      }
    }
    if (call.operations.size() < call.operationCount
        && history.requests.size() == call.operationCount
        && history.gapEnd == Long.MIN_VALUE) {
      call.operations.clear();
      history.requests.values().forEach(request -> call.operations.add(request.operation()));
    }
  }
}
