package org.rankline.cli.terminal;

import java.io.BufferedReader;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;

/** Finds the terminal behind standard error. Java's console knows only of input and output. */
public final class TerminalDetector {
  private static final int USUAL_COLUMNS = 80;

  private TerminalDetector() {}

  /** The terminal's width, or 0 if there is none that can wipe a line. */
  public static int columns() {
    try {
      // Linux tells a pipe or a file without a new process.
      Path link = Path.of("/proc/self/fd/2");
      if ("dumb".equals(System.getenv("TERM"))
          || Files.isSymbolicLink(link) && !Files.readSymbolicLink(link).startsWith("/dev")) {
        return 0;
      }
      Process stty =
          new ProcessBuilder("sh", "-c", "stty size <&2 2>/dev/null")
              .redirectError(Redirect.INHERIT)
              .start();
      try (BufferedReader answer = stty.inputReader()) {
        String size = answer.readLine();
        if (size == null || !size.matches("\\d+ \\d{1,5}")) {
          return 0;
        }
        int columns = Integer.parseInt(size.split(" ")[1]);
        return columns > 0 ? columns : USUAL_COLUMNS;
      }
    } catch (IOException e) {
      return 0;
    }
  }
}
