package org.rankline.bench.kernel;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** The program that runs on the ranks: a jar for Java 11 that needs nothing else of Rankline. */
public final class KernelJar {
  /** The class to start. */
  public static final String MAIN_CLASS = "org.rankline.kernel.Kernel";

  private KernelJar() {}

  /** The jar. */
  public static byte[] bytes() throws IOException {
    return resource("kernel.jar");
  }

  /** The C source of the native transport, by file name. */
  public static Map<String, String> shimSources() throws IOException {
    return Map.of("shim.c", new String(resource("shim.c"), StandardCharsets.UTF_8));
  }

  private static byte[] resource(String name) throws IOException {
    try (InputStream in = KernelJar.class.getResourceAsStream(name)) {
      if (in == null) {
        throw new IOException("this build of Rankline lacks its " + name + "; build it with Maven");
      }
      return in.readAllBytes();
    }
  }
}
