package org.rankline.cli.trace;

import org.jspecify.annotations.Nullable;
import org.rankline.trace.service.Clock;
import picocli.CommandLine.Option;

/** {@code --clock}, for the commands that show a trace as it was recorded unless told otherwise. */
final class ClockOption {
  @Option(
      names = "--clock",
      paramLabel = "CLOCK",
      description = "recorded (the default), or repaired so that no message runs backward.")
  private @Nullable Clock clock;

  Clock chosen() {
    return chosenOr(Clock.RECORDED);
  }

  Clock chosenOr(Clock otherwise) {
    return clock == null ? otherwise : clock;
  }
}
