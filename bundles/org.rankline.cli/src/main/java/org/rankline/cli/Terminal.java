package org.rankline.cli;

import java.io.PrintWriter;
import java.util.Map;
import org.rankline.core.Progress;

/**
 * What a command has of its caller: data goes to {@code out}, all else to {@code err}.
 *
 * @param progress is shown until something is written, or an empty phase is reported
 */
record Terminal(
    PrintWriter out, PrintWriter err, Map<String, String> environment, Progress progress) {
  void say(String line) {
    err.println(line);
    err.flush();
  }

  void note(String message) {
    say("note: " + message);
  }

  void warn(String message) {
    say("warning: " + message);
  }

  /** The progress, showing a phase whose work may not report by itself. */
  Progress begin(String phase) {
    progress.report(phase, 0);
    return progress;
  }
}
