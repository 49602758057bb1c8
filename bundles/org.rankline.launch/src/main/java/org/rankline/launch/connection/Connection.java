package org.rankline.launch.connection;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import org.rankline.core.Progress;

/**
 * A machine that runs scripts. After a {@link ConnectionLostException} the next call connects
 * again. Several threads may use one connection.
 */
public interface Connection extends AutoCloseable {
  /** This machine; scripts get exactly this environment. */
  static Connection local(Map<String, String> environment) {
    return new LocalConnection(environment);
  }

  /** Logs in through the system's ssh. An empty {@code configFile} means the user's own. */
  static Connection ssh(
      String host, String configFile, Map<String, String> environment, Prompter prompter)
      throws IOException {
    return ssh(host, configFile, environment, prompter, Progress.NONE);
  }

  /** The same, with a login that can be cancelled. */
  static Connection ssh(
      String host,
      String configFile,
      Map<String, String> environment,
      Prompter prompter,
      Progress progress)
      throws IOException {
    return SshConnection.open(host, configFile, environment, prompter, progress);
  }

  /** What a message calls the machine. */
  String name();

  boolean isLocal();

  String home();

  String user();

  /** Runs a script in {@code /bin/sh}, with no input. */
  Output run(String shellScript, Progress progress) throws IOException;

  /** Writes a file whole or not at all, and creates its folder. */
  void upload(InputStream content, String path) throws IOException;

  void download(String path, OutputStream content, Progress progress) throws IOException;

  /** Reads {@code count} mebibytes of a file, or up to its end, after the first {@code skip}. */
  void downloadPart(String path, long skip, int count, OutputStream content, Progress progress)
      throws IOException;

  @Override
  void close();
}
