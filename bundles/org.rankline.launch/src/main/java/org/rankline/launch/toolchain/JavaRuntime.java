package org.rankline.launch.toolchain;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.rankline.core.Progress;
import org.rankline.launch.connection.Connection;
import org.rankline.launch.connection.Shell;
import org.rankline.launch.job.Site;

/**
 * A Java of the module {@code java.base} alone, cut from Rankline's own for a target without one.
 */
public final class JavaRuntime {
  private static final Path HOME = Path.of(System.getProperty("java.home"));
  private static final Path JLINK = HOME.resolve("bin/jlink");

  /** Unpacks $1.tar, and makes $2 a link to its java once that has run. Of two racers one stays. */
  private static final String INSTALL =
      """
      if mkdir "$1" && tar -xof "$1.tar" -C "$1" && "$1/bin/java" -Xmx32m -version </dev/null; then
        if "$2" -Xmx32m -version >/dev/null 2>&1 </dev/null; then rm -rf "$1"
        else ln -s "$1/bin/java" "$1/link" && mv -f "$1/link" "$2"; fi
        rm -f "$1.tar"
      else
        rm -rf "$1" "$1.tar"
        false
      fi
      """;

  private JavaRuntime() {}

  /** Whether the target needs a Java, has this machine's system, and this Java can make one. */
  public static boolean canCopy(Toolchain tools) {
    return tools.java().isEmpty()
        && tools.overrides().java().isEmpty()
        && Files.isExecutable(JLINK)
        && Files.exists(HOME.resolve("jmods/java.base.jmod"))
        && canonical(tools.system())
            .equals(canonical(System.getProperty("os.name") + "-" + System.getProperty("os.arch")));
  }

  /** Copies a runtime into the target's cache, where the next probe finds it. */
  public static void copy(
      Site site, Toolchain tools, Map<String, String> environment, Progress progress)
      throws IOException {
    String java = site.cacheFolder() + "/java/" + tools.system() + "/java";
    String folder = TargetCache.draft(java);
    Path work = Files.createTempDirectory("rankline-runtime");
    String image = work.resolve("image").toString();
    Path archive = work.resolve("image.tar");
    try (Connection local = Connection.local(environment)) {
      try {
        progress.report("Making a small Java runtime", 0);
        List<String> link =
            List.of(
                JLINK.toString(),
                "--add-modules",
                "java.base",
                "--strip-java-debug-attributes",
                "--no-header-files",
                "--no-man-pages",
                "--compress=2",
                "--output",
                image);
        List<String> pack = List.of("tar", "-cf", archive.toString(), "-C", image, ".");
        TargetCache.require(
            local.run(Shell.join(link) + " && " + Shell.join(pack), progress),
            "Making a Java runtime");
        progress.report("Copying the Java runtime", 0);
        TargetCache.has(site, java, progress);
        try (InputStream in = Files.newInputStream(archive)) {
          site.connection().upload(in, folder + ".tar");
        }
      } finally {
        local.run("rm -rf " + Shell.quote(work.toString()), Progress.NONE);
      }
    }
    TargetCache.require(
        site.run("set -- " + Shell.join(List.of(folder, java)) + "\n" + INSTALL, progress),
        "The copied Java runtime does not run on the target, whose C library may be older. It");
  }

  /** Java and uname have different words for one system. */
  private static String canonical(String system) {
    return system
        .replace("Mac OS X", "Darwin")
        .replace("amd64", "x86_64")
        .replace("arm64", "aarch64");
  }
}
