package org.rankline.trace.analysis.hangs;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.rankline.trace.Ending;
import org.rankline.trace.model.Gap;
import org.rankline.trace.mpi.MpiCall;

/** Where one rank stands at the trace's end. */
final class RankEnd {
  /** A shorter wait or silence is no sign of a hang. */
  private static final long LEAST_HANG = 100_000_000;

  /** Nor is one within this factor of what the rank has done before. */
  private static final int UNUSUAL = 2;

  final int process;
  final Ending ending;

  /** Those of its threads. */
  final List<Integer> timelines = new ArrayList<>();

  /** One for each thread that is in MPI. */
  final List<BlockedCall> calls = new ArrayList<>();

  final History history = new History();

  /** The context at which it ended; 0 if the trace has none. */
  int stack;

  /** Whether it was ended by a thread outside MPI, whatever its other threads were in. */
  boolean faultedOutside;

  /** Until when it lived; empty if the trace ends with its last record. */
  OptionalLong alive = OptionalLong.empty();

  /** Whether it ended the job, and was not just ended with it. */
  boolean died;

  /** Whether its records are known to reach its end. Those of other tracers may be cut off. */
  boolean told;

  RankEnd(int process, Ending ending) {
    this.process = process;
    this.ending = ending;
  }

  boolean hasFinalized() {
    return ending.kind() == Ending.Kind.FINISHED
        || ending.kind() == Ending.Kind.UNKNOWN && history.finalized;
  }

  Optional<BlockedCall> call() {
    return calls.stream().findFirst();
  }

  /** Whether one of the threads that have used MPI is outside it. */
  boolean hasFreeThread() {
    return calls.isEmpty() || history.threads > calls.size();
  }

  /** Whether it is outside MPI, and its last calls there were not recorded. */
  boolean isUnseen() {
    return history.gapEnd == Gap.OPEN && hasFreeThread() && !hasFinalized();
  }

  /** Since when nothing has moved on it. */
  long quietSince() {
    return calls.stream()
        .mapToLong(call -> call.since)
        .reduce(hasFreeThread() ? history.lastCall : Long.MIN_VALUE, Math::max);
  }

  boolean isFinalizing() {
    return calls.stream().anyMatch(call -> call.role == MpiCall.Role.FINALIZE);
  }

  /** What its calls still need. One that died waits for nothing. */
  Stream<Need> unmet() {
    return died ? Stream.empty() : calls.stream().flatMap(call -> call.unmet().stream());
  }

  /** Whether it is in a call that other ranks hold up. */
  boolean waits() {
    return unmet().findAny().isPresent();
  }

  boolean waitsForItself() {
    return unmet().anyMatch(need -> need.isFor(process));
  }

  /** Whether every thread is in a call that only other ranks can end. */
  boolean isHeld() {
    return !hasFreeThread()
        && calls.stream().noneMatch(call -> call.unmet().isEmpty() || call.isUnknown());
  }

  /** Whether none of its calls is just a moment in a run that moved on. */
  boolean isSettled() {
    return calls.stream().allMatch(this::isSettled);
  }

  private boolean isSettled(BlockedCall call) {
    return alive.isEmpty()
        || alive.getAsLong() - call.since >= (call.polling ? unusual() : LEAST_HANG);
  }

  /** Whether it has made no progress in MPI for unusually long, or may not have. */
  boolean isSilent() {
    return alive.isEmpty() || alive.getAsLong() - quietSince() >= unusual();
  }

  private long unusual() {
    return Math.max(LEAST_HANG, UNUSUAL * history.usualStretch);
  }
}
