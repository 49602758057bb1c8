package org.rankline.launch.connection;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.rankline.core.Progress;

/** Starts, awaits and ends processes of this machine. */
final class Processes {
  private Processes() {}

  /**
   * A command with exactly this environment. Ctrl+C in the terminal is not meant for it: the
   * connection is still needed to cancel the job.
   */
  static ProcessBuilder builder(List<String> words, Map<String, String> environment) {
    ProcessBuilder builder = new ProcessBuilder("/bin/sh", "-c", "trap '' INT; exec \"$@\"", "sh");
    builder.command().addAll(words);
    builder.environment().clear();
    builder.environment().putAll(environment);
    return builder;
  }

  /** Starts a command that is ended when this program ends, however that comes about. */
  static Process startTied(ProcessBuilder builder) throws IOException {
    // The input is a pipe from this program, which nothing is written to.
    String tie =
        "exec 3<&0 </dev/null; (read -r _ <&3; kill $$) >/dev/null 2>&1 & exec \"$@\" 3<&-";
    builder.command().addAll(0, List.of("/bin/sh", "-c", tie, "sh"));
    return builder.start();
  }

  static int await(Process process, Progress progress) throws IOException {
    try {
      while (!hasEnded(process, 50)) {
        progress.checkCancelled();
      }
      return process.exitValue();
    } finally {
      end(process);
    }
  }

  static boolean hasEnded(Process process, long millis) throws IOException {
    try {
      return process.waitFor(millis, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while a command ran");
    }
  }

  static void end(Process process) {
    if (process.isAlive()) {
      List<ProcessHandle> family = process.descendants().toList();
      process.destroyForcibly();
      family.forEach(ProcessHandle::destroyForcibly);
    }
  }
}
