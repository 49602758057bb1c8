package org.rankline.trace.formats.recording.symbols;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Runs scripts through pipes, so that it needs no room on any disk. */
final class LocalMachine implements Machine {
  private static final int PULSE_MILLIS = 100;

  private final Runnable pulse;

  LocalMachine(Runnable pulse) {
    this.pulse = pulse;
  }

  @Override
  public String run(String script) throws IOException {
    Process shell;
    try {
      shell = new ProcessBuilder("/bin/sh").redirectError(ProcessBuilder.Redirect.DISCARD).start();
    } catch (IOException noShell) {
      return "";
    }
    try {
      // The shell reads a whole group before it runs any of it, so neither pipe blocks the other.
      FutureTask<String> output = new FutureTask<>(() -> talk(shell, "{\n" + script + "\n}\n"));
      Thread thread = new Thread(output, "Resolving addresses");
      thread.setDaemon(true);
      thread.start();
      return await(output);
    } finally {
      List<ProcessHandle> started = shell.descendants().toList();
      shell.destroyForcibly();
      started.forEach(ProcessHandle::destroyForcibly);
    }
  }

  private static String talk(Process shell, String script) throws IOException {
    try (OutputStream in = shell.getOutputStream()) {
      in.write(script.getBytes(StandardCharsets.UTF_8));
    }
    try (InputStream out = shell.getInputStream()) {
      return new String(out.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  private String await(FutureTask<String> output) throws IOException {
    while (true) {
      try {
        return output.get(PULSE_MILLIS, TimeUnit.MILLISECONDS);
      } catch (TimeoutException stillRunning) {
        pulse.run();
      } catch (ExecutionException shellEndedEarly) {
        return "";
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException();
      }
    }
  }
}
