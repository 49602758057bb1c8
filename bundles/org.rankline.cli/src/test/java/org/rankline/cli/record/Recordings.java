package org.rankline.cli.record;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.rankline.cli.CommandResult;
import org.rankline.launch.connection.Shell;

/** Runs {@code record} for tests that go on side by side and share one library for each MPI. */
public final class Recordings {
  /** In the build's folder, so a clean build compiles the libraries again. */
  public static final Path CACHE = Path.of("target", "recorder-cache").toAbsolutePath();

  /** What releng/shipped/rankline does, but for finding the jars. */
  private static final String LAUNCHER =
      """
      set -euo pipefail
      . %s
      find_java
      classpath=%s
      exec_cli /nonexistent "$@"
      """
          .formatted(
              Shell.quote(
                  Path.of(System.getProperty("rankline.root"), "releng/shipped/lib/launch.sh")
                      .toAbsolutePath()
                      .toString()),
              Shell.quote(System.getProperty("java.class.path")));

  private static final Map<String, Boolean> BUILT = new ConcurrentHashMap<>();

  private Recordings() {}

  /** Has the MPI's library built by the first test that asks, while the others wait. */
  static void prepare(Path folder, String mpi) {
    BUILT.computeIfAbsent(
        mpi,
        key -> {
          Path none = folder.resolve("none.rankline");
          CommandResult said =
              run(folder, "record", "-o", none, "--", "mpiexec." + mpi, "-n", 1, "true");
          assertTrue(said.err().contains("Nothing was recorded"), said.err());
          return true;
        });
  }

  /**
   * Builds a program that may use {@code mpe.h}. Without the MPI, skips the test or in CI fails.
   */
  public static Path compile(Path folder, String mpi, Path source) throws Exception {
    need(Files.exists(source), source.toString());
    need(Files.exists(Path.of("/usr/bin/mpicc." + mpi)), mpi);
    Path program = folder.resolve(source.getFileName() + "." + mpi);
    prepare(folder, mpi);
    String include = run(folder, "record", "--include-dir").out().strip();
    Process compiler =
        new ProcessBuilder(
                "mpicc." + mpi,
                "-I" + include,
                "-pthread",
                "-g",
                "-o",
                program.toString(),
                source.toString())
            .redirectErrorStream(true)
            .start();
    String said = new String(compiler.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertEquals(0, compiler.waitFor(), said);
    return program;
  }

  static void needFile(String path) {
    need(Files.exists(Path.of(path)), path);
  }

  /** Skips the test for want of something, or in CI fails. */
  static void need(boolean present, String what) {
    assertTrue(present || !"true".equals(System.getenv("CI")), what + " is missing");
    assumeTrue(present, what + " is missing");
  }

  /** Keeps all but the libraries in the test's own folder. */
  static Map<String, String> environment(Path folder) {
    Map<String, String> environment = new HashMap<>(System.getenv());
    // Open MPI's launchers race to make and remove a session folder that they share.
    for (String name :
        Set.of(
            "XDG_STATE_HOME", "XDG_CONFIG_HOME", "RANKLINE_CACHE", "OMPI_MCA_orte_tmpdir_base")) {
      environment.put(name, folder.toString());
    }
    environment.put("XDG_CACHE_HOME", CACHE.toString());
    environment.put("OMPI_ALLOW_RUN_AS_ROOT", "1");
    environment.put("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1");
    environment.put("OMPI_MCA_rmaps_base_oversubscribe", "1");
    return environment;
  }

  /** Runs a recording through the launcher, and any other command in this process. */
  public static CommandResult run(Path folder, Object... arguments) {
    return arguments[0].equals("record") && List.of(arguments).contains("--")
        ? finish(launcher(folder, arguments), folder)
        : CommandResult.by(environment(folder), arguments);
  }

  /** The command as users start it: through launch.sh, here with this test's Java and classes. */
  static ProcessBuilder launcher(Path folder, Object... arguments) {
    List<String> words = new ArrayList<>(List.of("bash", "-c", LAUNCHER, "rankline"));
    Stream.of(arguments).map(String::valueOf).forEach(words::add);
    return inFolder(folder, words);
  }

  /** A bash script, in which {@code rankline} is the launcher. */
  static ProcessBuilder script(Path folder, String script) throws IOException {
    Path bin = Files.createDirectories(folder.resolve("bin"));
    Files.writeString(bin.resolve("rankline"), "#!/usr/bin/env bash\n" + LAUNCHER);
    assertTrue(bin.resolve("rankline").toFile().setExecutable(true));
    // As a file, since this Java's own locale may have no letters beyond ASCII.
    Path file = Files.writeString(Files.createTempFile(folder, "script", ".sh"), script);
    ProcessBuilder builder = inFolder(folder, List.of("bash", file.toString()));
    builder.environment().put("PATH", bin + ":" + System.getenv("PATH"));
    return builder;
  }

  private static ProcessBuilder inFolder(Path folder, List<String> words) {
    ProcessBuilder builder = new ProcessBuilder(words).directory(folder.toFile());
    builder.environment().putAll(environment(folder));
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("RANKLINE_JAVA_OPTS", "-XX:TieredStopAtLevel=1");
    return builder;
  }

  /** Runs a process to its end, with no input. */
  static CommandResult finish(ProcessBuilder builder, Path folder) {
    try {
      Path out = Files.createTempFile(folder, "out", "");
      Path err = Files.createTempFile(folder, "err", "");
      Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
      process.getOutputStream().close();
      return new CommandResult(process.onExit().join().exitValue(), text(out), text(err));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String text(Path file) throws IOException {
    return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
  }
}
