package org.rankline.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Runs {@code record} for tests that go on side by side and share one library for each MPI. */
final class Recordings {
  /** In the build's folder, so a clean build compiles the libraries again. */
  static final Path CACHE = Path.of("target", "recorder-cache").toAbsolutePath();

  private static final Map<String, Boolean> BUILT = new ConcurrentHashMap<>();

  private Recordings() {}

  /** Has the MPI's library built by the first test that asks, while the others wait. */
  static void prepare(Path folder, String mpi) {
    BUILT.computeIfAbsent(
        mpi,
        key -> {
          Path none = folder.resolve("none.clog2");
          Said said = run(folder, "record", "-o", none, "--", "mpiexec." + mpi, "-n", 1, "true");
          assertTrue(said.err().contains("Nothing was recorded"), said.err());
          return true;
        });
  }

  /**
   * Builds a program that may use {@code mpe.h}. Without the MPI, skips the test or in CI fails.
   */
  static Path compile(Path folder, String mpi, Path source) throws Exception {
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
                "-o",
                program.toString(),
                source.toString())
            .redirectErrorStream(true)
            .start();
    String said = new String(compiler.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertEquals(0, compiler.waitFor(), said);
    return program;
  }

  private static void need(boolean present, String what) {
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

  static Said run(Path folder, Object... arguments) {
    return Said.by(environment(folder), arguments);
  }
}
