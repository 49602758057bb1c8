package org.rankline.cli.terminal;

import java.io.PrintWriter;
import java.util.Map;
import org.rankline.core.Progress;

/**
 * What a command has of its caller: data goes to {@code out}, all else to {@code err}.
 *
 * @param progress is shown until something is written, or an empty phase is reported
 */
public record Terminal(
    PrintWriter out, PrintWriter err, Map<String, String> environment, Progress progress) {
  public void say(String line) {
    err.println(line);
    err.flush();
  }

  public void note(String message) {
    say("note: " + message);
  }

  public void warn(String message) {
    say("warning: " + message);
  }

  /** The progress, showing a phase whose work may not report by itself. */
  public Progress begin(String phase) {
    progress.report(phase, 0);
    return progress;
  }
}
