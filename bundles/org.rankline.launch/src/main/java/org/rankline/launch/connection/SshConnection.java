package org.rankline.launch.connection;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import org.rankline.core.Progress;

/** The system's ssh. One master logs in, and every script is a session of that master. */
final class SshConnection extends ShellConnection {
  private static final Pattern HOST = Pattern.compile("(?!.*@-)[\\w\\[][\\w.@:%/+\\[\\]-]*");
  private static final Pattern LASTING =
      Pattern.compile("Permission denied|Host key verification failed|Too many authentication");
  private static final int SSH_FAILED = 255;
  private static final String NO_SESSION = "Session open refused by peer";

  private final String host;
  private final String configFile;
  private final Map<String, String> environment;
  private final Prompter prompter;
  private final SessionLimit limit = new SessionLimit();
  private String home;
  private String user;
  private Scratch scratch;
  private Process master;
  private boolean borrowed;
  private IOException refusedLogin;
  private volatile boolean hadSession;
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
  int runShell(Streams streams, Progress progress) throws IOException {
    return limit
        .run(
            () -> session(streams, progress),
            () -> replaceMaster(progress) ? session(streams, progress) : OptionalInt.empty(),
            progress)
        .orElseThrow(
            () ->
                new IOException(
                    host
                        + " accepts the login but opens no session, as an sshd with MaxSessions 0"
                        + " does. If it is a jump host, name the login node behind it."));
  }

  private OptionalInt session(Streams streams, Progress progress) throws IOException {
    int status = streams.run(client(progress), progress);
    // A script prints its mark before all else, so without output it has not run.
    boolean refused =
        status == SSH_FAILED
            && Files.size(streams.out()) == 0
            && streams.errors().contains(NO_SESSION);
    if (refused) {
      return OptionalInt.empty();
    }
    hadSession = true;
    return OptionalInt.of(status);
  }

  /**
   * Logs in anew where that can help: the user's own shell may hold the last session, or a script
   * that was cancelled here and still runs there.
   */
  private synchronized boolean replaceMaster(Progress progress) throws IOException {
    if (!borrowed && !hadSession) {
      return false;
    }
    connect(false, progress);
    return true;
  }

  private synchronized ProcessBuilder client(Progress progress) throws IOException {
    if (closed || !borrowed && (master == null || !master.isAlive())) {
      connect(true, progress);
    }
    // Without the master, ssh would log in by itself; the proxy command makes it fail instead.
    List<String> options = new ArrayList<>(List.of("-oControlMaster=no", "-oProxyCommand=false"));
    // A quieter level would hide that a session was refused.
    options.add("-oLogLevel=ERROR");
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

  private void connect(boolean mayBorrow, Progress progress) throws IOException {
    if (closed) {
      throw new IOException("the connection to " + host + " is closed");
    }
    // Trying a refused login again and again would lock the account.
    if (refusedLogin != null) {
      throw new IOException(refusedLogin.getMessage(), refusedLogin);
    }
    disconnect();
    hadSession = false;
    scratch = new Scratch();
    try {
      if (ask(progress, "-G") != 0) {
        throw new IOException("cannot run ssh for " + host + ": " + log());
      }
      List<String> settings = log().lines().toList();
      borrowed =
          mayBorrow
              && settings.stream().anyMatch(line -> line.startsWith("controlpath "))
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
    // The master runs no command: that would take a session, and there may be only one.
    List<String> options =
        new ArrayList<>(
            List.of("-N", "-oControlMaster=yes", "-oControlPersist=no", "-S", socket.toString()));
    if (settings.contains("stricthostkeychecking false")) {
      options.add("-oStrictHostKeyChecking=ask");
    }
    if (settings.contains("serveraliveinterval 0")) {
      options.add("-oServerAliveInterval=15");
    }
    if (settings.contains("connecttimeout none")) {
      options.add("-oConnectTimeout=30");
    }
    if (settings.contains("forkafterauthentication yes")) {
      options.add("-oForkAfterAuthentication=no");
    }
    ProcessBuilder ssh = ssh(options);
    ssh.redirectOutput(ProcessBuilder.Redirect.DISCARD).redirectError(scratch.file("log").toFile());
    Askpass askpass = new Askpass(scratch, prompter);
    askpass.install(ssh);
    master = Processes.startTied(ssh);
    boolean asked = false;
    while (!Files.exists(socket)) {
      progress.checkCancelled();
      if (closed) {
        throw new IOException("the connection to " + host + " is closed");
      }
      try {
        asked |= askpass.serve(host);
      } catch (IOException declined) {
        refusedLogin = declined;
        throw declined;
      }
      if (Processes.hasEnded(master, 20)) {
        String message = "cannot connect to " + host + ": " + log();
        if (!asked && !LASTING.matcher(message).find()) {
          throw new ConnectionLostException(message);
        }
        refusedLogin = new IOException(message);
        throw refusedLogin;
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
    borrowed = false;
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
