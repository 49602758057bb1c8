package org.rankline.ui.tests;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** The servers and files that tests use beyond the checkout. CI must have them all. */
final class Testbed {
  private Testbed() {}

  /** A variable that releng/testbed sets. */
  static String variable(String name) {
    need(System.getenv(name) != null, name + " is not set; run releng/test --cluster");
    return System.getenv(name);
  }

  /** Whether the servers should answer: where they were started, and always in CI. */
  static boolean isExpected() {
    return System.getenv("RANKLINE_TESTBED") != null || "true".equals(System.getenv("CI"));
  }

  /** The folder of PTP's generic definitions. */
  static Path ptpDefinitions() {
    Path folder = Path.of(System.getProperty("rankline.root"), "../shared/ptp/public/configs");
    need(Files.isDirectory(folder), folder + " is missing");
    return folder.normalize();
  }

  /** What a short command prints. */
  static String output(String... words) {
    try {
      Process process = new ProcessBuilder(words).redirectErrorStream(true).start();
      return new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void need(boolean there, String message) {
    if ("true".equals(System.getenv("CI"))) {
      assertTrue(there, message);
    }
    assumeTrue(there, message);
  }
}
