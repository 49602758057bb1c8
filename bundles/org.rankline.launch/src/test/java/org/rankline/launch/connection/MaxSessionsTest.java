package org.rankline.launch.connection;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertThrowsExactly;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankline.core.Progress;

/** A real sshd that allows few sessions on one connection. */
@Timeout(60)
class MaxSessionsTest {
  @TempDir Path folder;
  private final AtomicInteger prompts = new AtomicInteger();
  private final ExecutorService threads = Executors.newCachedThreadPool();

  @AfterEach
  void endThreads() {
    threads.shutdownNow();
  }

  private Connection logIn(int maxSessions) throws IOException {
    String password = Servers.need("TESTBED_SSH_PASSWORD");
    return Connection.ssh(
        Servers.need("TESTBED_SSH_PASSWORD_HOST") + "-sessions-" + maxSessions,
        Servers.config(folder, "LogLevel QUIET"),
        System.getenv(),
        (prompt, secret) -> {
          prompts.incrementAndGet();
          return Optional.of(password);
        });
  }

  /** A script that keeps its session until the file {@code held}, which it makes, is removed. */
  private String hold() {
    return "f=%s; : >\"$f\"; while [ -e \"$f\" ]; do sleep 0.1; done"
        .formatted(Shell.quote(folder.resolve("held").toString()));
  }

  private boolean isHeld() {
    return Files.exists(folder.resolve("held"));
  }

  private void awaitHeld() throws InterruptedException {
    while (!isHeld()) {
      Thread.sleep(20);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void commandsAtOnceEachRunOnceOnOneLogin(int maxSessions) throws Exception {
    Path log = folder.resolve("log");
    try (Connection connection = logIn(maxSessions)) {
      String script = "echo %1$d >>%2$s; sleep 0.2; printf %1$d";
      List<Callable<Output>> commands =
          IntStream.range(0, 4)
              .mapToObj(i -> script.formatted(i, Shell.quote(log.toString())))
              .<Callable<Output>>map(text -> () -> connection.run(text, Progress.NONE))
              .toList();
      List<Future<Output>> outputs = threads.invokeAll(commands);
      for (int i = 0; i < 4; i++) {
        assertEquals(new Output(0, "" + i, ""), outputs.get(i).get());
      }
    }
    assertEquals(List.of("0", "1", "2", "3"), Files.readAllLines(log).stream().sorted().toList());
    assertEquals(1, prompts.get());
  }

  @Test
  void serverWithoutSessionsIsNoLostConnection() {
    IOException e = assertThrowsExactly(IOException.class, () -> logIn(0));
    assertTrue(e.getMessage().contains("MaxSessions"), e.getMessage());
    assertEquals(1, prompts.get());
  }

  @Test
  void commandThatWaitsForItsTurnCanBeCancelled() throws Exception {
    Path mark = folder.resolve("ran");
    try (Connection connection = logIn(1)) {
      Future<Output> first = threads.submit(() -> connection.run(hold(), Progress.NONE));
      awaitHeld();
      AtomicInteger asked = new AtomicInteger();
      Progress impatient = Servers.cancelledWhen(() -> asked.incrementAndGet() > 20);
      assertThrows(
          CancellationException.class,
          () -> connection.run(": >" + Shell.quote(mark.toString()), impatient));
      Files.delete(folder.resolve("held"));
      assertEquals(0, first.get().status());
      assertEquals("", connection.run("ls " + Shell.quote(mark.toString()), Progress.NONE).out());
    }
    assertEquals(1, prompts.get());
  }

  @Test
  void cancelledCommandThatKeepsTheSessionCostsOneLogin() throws Exception {
    try (Connection connection = logIn(1)) {
      assertThrows(
          CancellationException.class,
          () -> connection.run(hold(), Servers.cancelledWhen(this::isHeld)));
      assertEquals("1", connection.run("printf 1", Progress.NONE).out());
      assertEquals("2", connection.run("printf 2", Progress.NONE).out());
    }
    assertEquals(2, prompts.get());
  }

  @Test
  void sharedConnectionThatTheUsersShellFillsIsLeftAlone() throws Exception {
    String host = Servers.need("TESTBED_SSH_HOST") + "-sessions-1";
    String config = Servers.config(folder, "ControlMaster auto\nControlPath " + folder + "/s");
    Process theirs = new ProcessBuilder("ssh", "-F", config, host, hold()).start();
    try {
      awaitHeld();
      try (Connection connection = Connection.ssh(host, config, System.getenv(), Prompter.NONE)) {
        assertEquals("1", connection.run("printf 1", Progress.NONE).out());
      }
      Files.delete(folder.resolve("held"));
      assertEquals(0, theirs.waitFor());
    } finally {
      theirs.destroy();
    }
  }

  @Test
  void scriptThatPrintsARefusalIsNotRunAgain() throws IOException {
    String log = Shell.quote(folder.resolve("log").toString());
    try (Connection connection = logIn(1)) {
      String script = "echo ran >>" + log + "; echo Session open refused by peer >&2; exit 255";
      assertEquals(255, connection.run(script, Progress.NONE).status());
    }
    assertEquals(List.of("ran"), Files.readAllLines(folder.resolve("log")));
  }
}
