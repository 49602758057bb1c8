package org.rankline.launch.connection;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.rankline.core.Progress;

/** This machine. */
final class LocalConnection extends ShellConnection {
  private final Map<String, String> environment;

  LocalConnection(Map<String, String> environment) {
    this.environment = Map.copyOf(environment);
  }

  @Override
  int runShell(Streams streams, Progress progress) throws IOException {
    ProcessBuilder builder = Processes.builder(List.of("/bin/sh", "-c", READER), environment);
    builder.environment().put("HOME", home());
    return streams.run(builder, progress);
  }

  @Override
  IOException broken(int status, String err) {
    return new IOException(("the shell ended early, with status " + status + "\n" + err).strip());
  }

  @Override
  public String name() {
    return "this machine";
  }

  @Override
  public boolean isLocal() {
    return true;
  }

  @Override
  public String home() {
    String named = environment.getOrDefault("HOME", "");
    return named.isEmpty() ? System.getProperty("user.home") : named;
  }

  @Override
  public String user() {
    return System.getProperty("user.name");
  }

  @Override
  public void close() {
    // Nothing stays open between scripts.
  }
}
