package org.rankline.trace;

import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.LongUnaryOperator;

/**
 * The call or polling loop that a thread is in when its records end.
 *
 * @param call such as {@code MPI_Recv}
 * @param since when the call or the loop began
 * @param lastPoll of a loop, when its last poll was seen; the thread may have left it since
 * @param awaited what it waits for, or the first of that
 * @param operations how many it waits for
 */
public record OpenCall(
    String call, long since, OptionalLong lastPoll, List<Awaited> awaited, int operations) {
  /** Refuses null. */
  public OpenCall {
    Objects.requireNonNull(call, "an open call has no name");
    Objects.requireNonNull(lastPoll, "an open call has no last poll");
    awaited = List.copyOf(awaited);
  }

  public boolean isPolling() {
    return lastPoll.isPresent();
  }

  /** Whether it needs all of its operations, and not just one. */
  public boolean needsAll() {
    return !call.endsWith("any") && !call.endsWith("some");
  }

  /** The same on another clock. */
  public OpenCall retimed(LongUnaryOperator clock) {
    OptionalLong poll = lastPoll.stream().map(clock).findAny();
    return new OpenCall(call, clock.applyAsLong(since), poll, awaited, operations);
  }
}
