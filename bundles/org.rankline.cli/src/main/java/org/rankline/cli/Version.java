package org.rankline.cli;

import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URL;

/** The version that the build wrote into the manifest of a jar. */
final class Version {
  private Version() {}

  /** That of the jar which holds this resource. */
  static String of(URL resource) throws IOException {
    return resource.openConnection() instanceof JarURLConnection jar
        ? jar.getMainAttributes().getValue("Bundle-Version")
        : "(not built as a jar, so without a version)";
  }
}
