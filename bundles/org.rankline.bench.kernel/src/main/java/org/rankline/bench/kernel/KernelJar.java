package org.rankline.bench.kernel;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** The program that runs on the ranks: a jar for Java 11 that needs nothing else of Rankline. */
public final class KernelJar {
  /** The class to start. */
  public static final String MAIN_CLASS = "org.rankline.kernel.Kernel";

  private KernelJar() {}

  /** Writes the jar to a file that does not exist yet. */
  public static void copyTo(Path file) throws IOException {
    try (InputStream in = KernelJar.class.getResourceAsStream("kernel.jar")) {
      if (in == null) {
        throw new IOException("this build of Rankline lacks its kernel.jar; build it with Maven");
      }
      Files.copy(in, file);
    }
  }
}
