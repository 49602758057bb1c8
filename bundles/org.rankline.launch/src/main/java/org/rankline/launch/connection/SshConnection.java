package org.rankline.launch.connection;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.rankline.core.Progress;

/** The system's ssh. One master logs in, and every script is a session of that master. */
final class SshConnection extends ShellConnection {
  private static final Pattern HOST = Pattern.compile("(?!.*@-)[\\w\\[][\\w.@:%/+\\[\\]-]*");
  private static final Pattern LASTING =
      Pattern.compile("Permission denied|Host key verification failed|Too many authentication");
  private static final int SSH_FAILED = 255;

  private final String host;
  private final String configFile;
  private final Map<String, String> environment;
  private final Prompter prompter;
  private String home;
  private String user;
  private Scratch scratch;
  private Process master;
  private boolean borrowed;
  private volatile boolean closed;

  private SshConnection(
      String host, String configFile, Map<String, String> environment, Prompter prompter) {
    this.host = host;
    this.configFile = configFile;
    this.environment = Map.copyOf(environment);
    this.prompter = prompter;
  }

  static Connection open(
      String host,
      String configFile,
      Map<String, String> environment,
      Prompter prompter,
      Progress progress)
      throws IOException {
    if (!HOST.matcher(host).matches()) {
      throw new IOException(
          "'"
              + host
              + "' is not a host name: give HOST or USER@HOST, and put options in the ssh config file");
    }
    SshConnection connection = new SshConnection(host, configFile, environment, prompter);
    try {
      String[] facts =
          connection
              .run("id -un || echo \"$USER\"; printf %s \"$HOME\"", progress)
              .out()
              .split("\n", 2);
      connection.user = facts[0];
      connection.home = facts[1];
      return connection;
    } catch (IOException | RuntimeException e) {
      connection.close();
      throw e;
    }
  }

  @Override
  synchronized ProcessBuilder shell(Progress progress) throws IOException {
    if (closed) {
      throw new IOException("the connection to " + host + " is closed");
    }
    if (!borrowed && (master == null || !master.isAlive())) {
      connect(progress);
    }
    // Without the master, ssh would log in by itself; the proxy command makes it fail instead.
    List<String> options = new ArrayList<>(List.of("-oControlMaster=no", "-oProxyCommand=false"));
    if (!borrowed) {
      options.addAll(List.of("-S", scratch.file("s").toString()));
    }
    return ssh(options, "exec /bin/sh -c '" + READER + "'");
  }

  private ProcessBuilder ssh(List<String> options, String... command) {
    List<String> words =
        new ArrayList<>(
            List.of("ssh", "-T", "-x", "-oRemoteCommand=none", "-oClearAllForwardings=yes"));
    if (!configFile.isEmpty()) {
      words.addAll(List.of("-F", configFile));
    }
    words.addAll(options);
    words.addAll(List.of("--", host));
    words.addAll(List.of(command));
    return Processes.builder(words, environment);
  }

  private void connect(Progress progress) throws IOException {
    disconnect();
    scratch = new Scratch();
    try {
      if (ask(progress, "-G") != 0) {
        throw new IOException("cannot run ssh for " + host + ": " + log());
      }
      List<String> settings = log().lines().toList();
      borrowed =
          settings.stream().anyMatch(line -> line.startsWith("controlpath "))
              && ask(progress, "-O", "check") == 0;
      if (!borrowed) {
        logIn(settings, progress);
      }
    } catch (IOException | RuntimeException e) {
      disconnect();
      throw e;
    }
  }

  /** Puts a question to the client alone; the answer is in the log. */
  private int ask(Progress progress, String... options) throws IOException {
    ProcessBuilder ssh = ssh(List.of(options)).redirectErrorStream(true);
    return Processes.await(ssh.redirectOutput(scratch.file("log").toFile()).start(), progress);
  }

  private void logIn(List<String> settings, Progress progress) throws IOException {
    Path socket = scratch.file("s");
    List<String> options =
        new ArrayList<>(
            List.of("-oControlMaster=yes", "-oControlPersist=no", "-S", socket.toString()));
    if (settings.contains("stricthostkeychecking false")) {
      options.add("-oStrictHostKeyChecking=ask");
    }
    if (settings.contains("serveraliveinterval 0")) {
      options.add("-oServerAliveInterval=15");
    }
    if (settings.contains("connecttimeout none")) {
      options.add("-oConnectTimeout=30");
    }
    // The master's own session reads a pipe from this program, so it ends when the program does.
    ProcessBuilder ssh = ssh(options, "exec cat");
    ssh.redirectOutput(ProcessBuilder.Redirect.DISCARD).redirectError(scratch.file("log").toFile());
    Askpass askpass = new Askpass(scratch, prompter);
    askpass.install(ssh);
    master = ssh.start();
    boolean asked = false;
    while (!Files.exists(socket)) {
      progress.checkCancelled();
      if (closed) {
        throw new IOException("the connection to " + host + " is closed");
      }
      asked |= askpass.serve(host);
      if (Processes.hasEnded(master, 20)) {
        String message = "cannot connect to " + host + ": " + log();
        // Trying a refused login again and again would lock the account.
        throw asked || LASTING.matcher(message).find()
            ? new IOException(message)
            : new ConnectionLostException(message);
      }
    }
  }

  private String log() throws IOException {
    return new String(Files.readAllBytes(scratch.file("log")), StandardCharsets.UTF_8).strip();
  }

  @Override
  synchronized IOException broken(int status, String err) {
    if (status != SSH_FAILED && status <= 128 && (borrowed || master != null && master.isAlive())) {
      return new IOException(
          "the login on " + host + " did not run the command (status " + status + "): " + err);
    }
    borrowed = false;
    return new ConnectionLostException("the connection to " + host + " was lost");
  }

  private synchronized void disconnect() {
    if (master != null) {
      Processes.end(master);
      master = null;
    }
    if (scratch != null) {
      scratch.close();
      scratch = null;
    }
  }

  @Override
  public String name() {
    return host;
  }

  @Override
  public boolean isLocal() {
    return false;
  }

  @Override
  public String home() {
    return home;
  }

  @Override
  public String user() {
    return user;
  }

  @Override
  public void close() {
    closed = true;
    disconnect();
  }
}
