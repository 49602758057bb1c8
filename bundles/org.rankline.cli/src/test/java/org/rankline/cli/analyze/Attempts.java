package org.rankline.cli.analyze;

import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Repeats a real run whose delays did not come out as planned, as when a busy machine woke a rank
 * late. A wrong analysis fails each time.
 */
public final class Attempts {
  private static final int MOST = 4;

  /** Records a program in an empty folder, and asserts on it. */
  public interface Attempt {
    void run(Path folder) throws Exception;
  }

  private Attempts() {}

  public static void until(Path parent, Attempt attempt) throws Exception {
    for (int number = 1; ; number++) {
      try {
        attempt.run(Files.createTempDirectory(parent, "try"));
        return;
      } catch (AssertionError e) {
        if (number == MOST) {
          throw e;
        }
      }
    }
  }
}
