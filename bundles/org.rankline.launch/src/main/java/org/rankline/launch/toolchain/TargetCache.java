package org.rankline.launch.toolchain;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.UUID;
import org.rankline.core.Progress;
import org.rankline.launch.connection.Output;
import org.rankline.launch.connection.Shell;
import org.rankline.launch.job.Site;

/**
 * Files in a target's cache folder, named by their content. Each is made under a name of its own
 * and then renamed, so that launches may race and none sees half a file.
 */
public final class TargetCache {
  private TargetCache() {}

  /** Copies a file to the target, unless it is there already, and returns its path. */
  public static String put(Site site, String name, byte[] content, Progress progress)
      throws IOException {
    String path = site.cacheFolder() + "/files/" + key(content) + "-" + name;
    if (!has(site, path, progress)) {
      String draft = draft(path);
      site.connection().upload(new ByteArrayInputStream(content), draft);
      require(site.connection().run(publish(draft, path), progress), "Copying " + name);
    }
    return path;
  }

  /** Whether the file exists. If not, its folder is made. */
  static boolean has(Site site, String path, Progress progress) throws IOException {
    String folder = path.substring(0, path.lastIndexOf('/'));
    Output output =
        site.connection()
            .run(
                "if [ -f "
                    + Shell.quote(path)
                    + " ]; then echo cached; else mkdir -p "
                    + Shell.quote(folder)
                    + "; fi",
                progress);
    require(output, "Making " + folder);
    return output.out().contains("cached");
  }

  static String draft(String path) {
    return path + "." + UUID.randomUUID();
  }

  /** Of two racers the first wins: replacing a file in use breaks its readers on NFS. */
  static String publish(String draft, String path) {
    return "if [ -f %2$s ]; then rm -f %1$s; else mv -f %1$s %2$s; fi"
        .formatted(Shell.quote(draft), Shell.quote(path));
  }

  static void require(Output output, String action) throws IOException {
    if (output.status() != 0) {
      throw new IOException(
          action
              + " failed with status "
              + output.status()
              + ": "
              + (output.out() + output.err()).strip());
    }
  }

  static String key(byte[] content) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(content), 0, 8);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java has SHA-256", e);
    }
  }
}
