package org.rankline.app;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import org.eclipse.core.runtime.Platform;
import org.osgi.framework.Bundle;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.wiring.BundleWiring;
import org.rankline.core.AtomicFiles;
import org.rankline.ui.Icons;

/** The manual as files in the workspace, since a browser cannot read a bundle. */
public final class ManualFiles {
  private static final String CONTENTS = "manual/index.html";

  private ManualFiles() {}

  /** Writes the pages anew, and returns the one that lists the others. */
  public static Path unpack() throws IOException {
    Bundle source = FrameworkUtil.getBundle(Icons.class);
    Collection<String> names =
        source
            .adapt(BundleWiring.class)
            .listResources(
                "manual",
                "*",
                BundleWiring.LISTRESOURCES_RECURSE | BundleWiring.LISTRESOURCES_LOCAL);
    if (!names.contains(CONTENTS)) {
      throw new IOException("this build has no " + CONTENTS + "; the Maven build makes it");
    }
    Path folder =
        Platform.getStateLocation(FrameworkUtil.getBundle(ManualFiles.class)).toFile().toPath();
    for (String name : names) {
      if (!name.endsWith("/")) {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        try (InputStream in = source.getResource(name).openStream()) {
          AtomicFiles.write(file, in::transferTo);
        }
      }
    }
    return folder.resolve(CONTENTS);
  }
}
