package org.rankline.trace.index.open;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.index.cache.CacheFolder;

/** Opens the indexes of a cache folder as traces. */
final class CachedTraces {
  private CachedTraces() {}

  /** The complete index of this name, or null if there is none that can be opened. */
  static @Nullable Trace find(CacheFolder cache, String name) {
    Path folder = cache.folderOf(name);
    if (!Files.isDirectory(folder)) {
      return null;
    }
    try {
      Trace trace = new Trace(folder, false);
      if (!Files.isWritable(folder) && !trace.isSound()) {
        // Damage found later could not be cured by deleting the index.
        trace.close();
        return null;
      }
      folder.toFile().setLastModified(System.currentTimeMillis());
      return trace;
    } catch (IOException damaged) {
      CacheFolder.delete(folder);
      return null;
    }
  }

  /**
   * Opens the index just built, and keeps it unless another program was first. Deleting others can
   * take seconds, so the trace does not wait for that.
   */
  static Trace publish(CacheFolder cache, Path built, String name) throws IOException {
    Path folder = cache.folderOf(name);
    try {
      Files.move(built, folder, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException taken) {
      return new Trace(built, true);
    }
    Trace trace = new Trace(folder, false);
    trace.meanwhile(() -> cache.tidy(name));
    return trace;
  }
}
