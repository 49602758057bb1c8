package org.rankline.trace.ui;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.core.filesystem.EFS;
import org.eclipse.core.runtime.CoreException;

/** The files behind a trace's location. */
public final class TraceFiles {
  private TraceFiles() {}

  /** The name without its folder. */
  public static String name(URI location) {
    return new File(location.getPath()).getName();
  }

  /** Whether the location is a path of this machine. */
  public static boolean isLocal(URI location) {
    return EFS.SCHEME_FILE.equals(location.getScheme());
  }

  /** The location's file; fails if that is not on this machine. */
  public static Path file(URI location) throws IOException {
    try {
      File file = EFS.getStore(location).toLocalFile(EFS.NONE, null);
      if (file == null) {
        throw new IOException(location + ": not a local file; copy it to this machine first");
      }
      return file.toPath();
    } catch (CoreException e) {
      throw new IOException(location + ": " + e.getMessage(), e);
    }
  }

  /** That file and, if it is a rank's temporary one, those of the other ranks. */
  public static List<Path> ofRun(URI location) throws IOException {
    Path file = file(location);
    return Stream.concat(Stream.of(file), Installed.traces().companions(file).stream()).toList();
  }
}
