package org.rankline.trace.service.navigation;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.model.TimeRange;

/** The ranges that a view has shown. Moves in quick succession, as of a wheel, are one step. */
public final class ZoomHistory {
  private static final long PAUSE_NANOS = 500_000_000;
  private static final int MOST_STEPS = 200;

  private final Deque<TimeRange> earlier = new ArrayDeque<>();
  private final Deque<TimeRange> later = new ArrayDeque<>();
  private @Nullable TimeRange current;
  private boolean inStep;
  private long lastMove;

  /** Notes what the view shows at this reading of a nanosecond clock. */
  public void moved(TimeRange range, long now) {
    if (current != null && !range.equals(current)) {
      if (!inStep || now - lastMove > PAUSE_NANOS) {
        earlier.push(current);
      }
      if (earlier.size() > MOST_STEPS) {
        earlier.removeLast();
      }
      later.clear();
      inStep = !range.equals(earlier.peek());
      if (!inStep) {
        earlier.pop();
      }
      lastMove = now;
    }
    current = range;
  }

  /** Makes the next move a step of its own, however soon it comes. */
  public void endStep() {
    inStep = false;
  }

  /** Takes this range for the current one, without a step. */
  public void replace(TimeRange range) {
    current = range;
    endStep();
  }

  public boolean canGoBack() {
    return !earlier.isEmpty();
  }

  public boolean canGoForward() {
    return !later.isEmpty();
  }

  /** The range to show after a step back; the current one if there is none. */
  public TimeRange back() {
    return step(earlier, later);
  }

  /** The range to show after a step forward; the current one if there is none. */
  public TimeRange forward() {
    return step(later, earlier);
  }

  private TimeRange step(Deque<TimeRange> from, Deque<TimeRange> to) {
    if (!from.isEmpty()) {
      to.push(Objects.requireNonNull(current));
      replace(from.pop());
    }
    return Objects.requireNonNull(current);
  }
}
