package org.rankline.bench.run;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.rankline.core.Progress;

/** Runs a command on this machine, with no shell, and leaves none of its processes behind. */
final class LocalProcess {
  private static final long POLL_MILLIS = 50;
  private static final long GRACE_SECONDS = 3;

  private LocalProcess() {}

  /** Passes on each line of the command's output and error, and returns its exit status. */
  static int run(
      List<String> command,
      Map<String, String> environment,
      Consumer<String> output,
      Progress progress)
      throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().clear();
    builder.environment().putAll(environment);
    Process process = builder.start();
    Thread onExit = new Thread(() -> end(process), "Rankline process ender");
    try (BufferedReader in = process.inputReader(StandardCharsets.UTF_8)) {
      CompletableFuture<Void> reading =
          CompletableFuture.runAsync(
              () -> in.lines().forEach(output),
              task -> new Thread(task, "Rankline process output").start());
      try {
        Runtime.getRuntime().addShutdownHook(onExit);
        process.getOutputStream().close();
        while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
          if (progress.isCancelled() || reading.isCompletedExceptionally()) {
            break;
          }
        }
      } finally {
        end(process);
        forget(onExit);
      }
      reading.join();
      return process.waitFor();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("interrupted while " + command.get(0) + " ran", e);
    } catch (CompletionException e) {
      throw new IOException("the output of " + command.get(0) + " was lost: " + e.getCause(), e);
    }
  }

  private static void forget(Thread hook) {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException e) {
      // The JVM is exiting, and the hook has nothing left to end.
    }
  }

  /** Asks first, so that mpirun removes its shared memory files; then kills what is left. */
  private static void end(Process process) {
    if (!process.isAlive()) {
      return;
    }
    List<ProcessHandle> family = new ArrayList<>(process.descendants().toList());
    // Process.destroy would also close the output, with rows still in it.
    process.toHandle().destroy();
    process.onExit().completeOnTimeout(process, GRACE_SECONDS, TimeUnit.SECONDS).join();
    if (process.isAlive()) {
      family.addAll(process.descendants().toList());
      family.add(process.toHandle());
    }
    family.forEach(ProcessHandle::destroyForcibly);
  }
}
