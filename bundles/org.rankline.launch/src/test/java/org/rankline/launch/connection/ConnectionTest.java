package org.rankline.launch.connection;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertThrowsExactly;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankline.core.Progress;

@Timeout(60)
class ConnectionTest {
  @TempDir Path folder;

  private Connection ssh(String configLines) throws IOException {
    return Connection.ssh(
        Servers.need("TESTBED_SSH_HOST"),
        Servers.config(folder, configLines),
        System.getenv(),
        Prompter.NONE);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void keepsTextBytesAndStatus(boolean remote) throws IOException {
    try (Connection connection = remote ? ssh("") : Connection.local(System.getenv())) {
      String word = Shell.quote(Servers.AWKWARD);
      assertEquals(
          new Output(255, Servers.AWKWARD, "oops\n"),
          connection.run("printf %s " + word + "; echo oops >&2; exit 255", Progress.NONE));

      byte[] bytes = new byte[3_000_000];
      new Random(1).nextBytes(bytes);
      String path = folder + "/" + Servers.AWKWARD + "/file";
      connection.upload(new ByteArrayInputStream(bytes), path);
      ByteArrayOutputStream back = new ByteArrayOutputStream();
      connection.download(path, back, Progress.NONE);
      assertArrayEquals(bytes, back.toByteArray());
      connection.run("rm -r " + Shell.quote(folder + "/" + Servers.AWKWARD), Progress.NONE);

      IOException e =
          assertThrows(IOException.class, () -> connection.download(path, back, Progress.NONE));
      assertTrue(e.getMessage().contains("No such file"), e.getMessage());
    }
  }

  @Test
  void leavesOutWhatTheLoginPrints() throws IOException {
    ShellConnection chatty =
        new ShellConnection() {
          @Override
          int runShell(Streams streams, Progress progress) throws IOException {
            String login =
                "printf Welcome; echo loaded >&2; " + READER + "; echo bye; echo bye >&2";
            return streams.run(new ProcessBuilder("/bin/sh", "-c", login), progress);
          }

          @Override
          IOException broken(int status, String err) {
            return new IOException(err);
          }

          @Override
          public String name() {
            return "chatty";
          }

          @Override
          public boolean isLocal() {
            return true;
          }

          @Override
          public String home() {
            return "/";
          }

          @Override
          public String user() {
            return "nobody";
          }

          @Override
          public void close() {}
        };
    assertEquals(new Output(0, "12", ""), chatty.run("printf 12", Progress.NONE));
  }

  @Test
  void asksForThePasswordOncePerConnection() throws IOException {
    String password = Servers.need("TESTBED_SSH_PASSWORD");
    String config = Servers.config(folder, "");
    List<Boolean> asked = new ArrayList<>();
    Prompter prompter =
        (prompt, secret) -> {
          asked.add(secret);
          return Optional.of(password);
        };
    try (Connection connection =
        Connection.ssh(
            Servers.need("TESTBED_SSH_PASSWORD_HOST"), config, System.getenv(), prompter)) {
      assertEquals("1", connection.run("printf 1", Progress.NONE).out());
      assertEquals("2", connection.run("printf 2", Progress.NONE).out());
      assertEquals(List.of(true), asked);
      Servers.drop(config);
      assertEquals("3", connection.run("printf 3", Progress.NONE).out());
      assertEquals(List.of(true, true), asked);
    }
  }

  @Test
  void givesUpWhenThePasswordIsDeclined() throws IOException {
    String host = Servers.need("TESTBED_SSH_PASSWORD_HOST");
    String config = Servers.config(folder, "");
    IOException e =
        assertThrowsExactly(
            IOException.class, () -> Connection.ssh(host, config, System.getenv(), Prompter.NONE));
    assertTrue(e.getMessage().contains("no answer"), e.getMessage());
  }

  @Test
  void doesNotAskAgainOnceALoginWasDeclined() throws IOException {
    String password = Servers.need("TESTBED_SSH_PASSWORD");
    String config = Servers.config(folder, "");
    AtomicInteger prompts = new AtomicInteger();
    Prompter once =
        (prompt, secret) -> Optional.of(password).filter(it -> prompts.incrementAndGet() == 1);
    try (Connection connection =
        Connection.ssh(Servers.need("TESTBED_SSH_PASSWORD_HOST"), config, System.getenv(), once)) {
      Servers.drop(config);
      for (int i = 0; i < 3; i++) {
        assertThrowsExactly(IOException.class, () -> connection.run("true", Progress.NONE));
      }
    }
    assertEquals(2, prompts.get());
  }

  @Test
  void loginEndsWithAProgramThatIsKilled() throws Exception {
    Process program =
        new ProcessBuilder(
                ProcessHandle.current().info().command().orElseThrow(),
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                StaysLoggedIn.class.getName(),
                Servers.need("TESTBED_SSH_HOST"),
                Servers.config(folder, ""))
            .start();
    List<ProcessHandle> family;
    try {
      assertEquals("in", program.inputReader().readLine());
      family = program.descendants().toList();
    } finally {
      program.destroyForcibly();
    }
    assertFalse(family.isEmpty());
    // A process that nobody has reaped has no command any more.
    while (family.stream().anyMatch(process -> process.info().command().isPresent())) {
      Thread.sleep(20);
    }
  }

  /** Logs in, and waits to be killed. */
  static final class StaysLoggedIn {
    public static void main(String[] arguments) throws Exception {
      try (Connection connection =
          Connection.ssh(arguments[0], arguments[1], System.getenv(), Prompter.NONE)) {
        System.out.println(connection.run("printf in", Progress.NONE).out());
        Thread.sleep(60_000);
      }
    }
  }

  @Test
  void checksTheHostKeyEvenIfTheConfigDoesNot() throws IOException {
    Path known = folder.resolve("known_hosts");
    String config =
        Servers.config(
            folder, "BatchMode no\nStrictHostKeyChecking no\nUserKnownHostsFile " + known);
    String host = Servers.need("TESTBED_SSH_HOST");
    IOException e =
        assertThrowsExactly(
            IOException.class,
            () ->
                Connection.ssh(
                    host, config, System.getenv(), (prompt, secret) -> Optional.of("no")));
    assertTrue(e.getMessage().contains("Host key verification failed"), e.getMessage());
    Connection.ssh(
            host, config, System.getenv(), (prompt, secret) -> Optional.of(secret ? "no" : "yes"))
        .close();
    assertTrue(Files.readString(known).contains("ssh-ed25519"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-V", "me@-V", "two words", "$(true)", ""})
  void refusesWhatIsNoHostName(String host) {
    IOException e =
        assertThrows(IOException.class, () -> Connection.ssh(host, "", Map.of(), Prompter.NONE));
    assertTrue(e.getMessage().contains("is not a host name"), e.getMessage());
  }
}
