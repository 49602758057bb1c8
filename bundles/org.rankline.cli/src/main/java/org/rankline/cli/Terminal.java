package org.rankline.cli;

import java.io.PrintWriter;
import java.util.Map;

/** What a command has of its caller: data goes to {@code out}, all else to {@code err}. */
record Terminal(PrintWriter out, PrintWriter err, Map<String, String> environment) {
  void note(String message) {
    err.println("note: " + message);
    err.flush();
  }

  void warn(String message) {
    err.println("warning: " + message);
    err.flush();
  }
}
