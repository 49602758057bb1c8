package org.rankline.cli.trace;

import org.rankline.trace.analysis.compare.AnalysedTrace.Clock;
import picocli.CommandLine.Option;

/** {@code --clock}, for the commands that show a trace as it was recorded unless told otherwise. */
final class ClockOption {
  @Option(
      names = "--clock",
      paramLabel = "CLOCK",
      description = "recorded (the default), or repaired so that no message runs backward.")
  private Clock clock = Clock.RECORDED;

  Clock chosen() {
    return clock;
  }
}
