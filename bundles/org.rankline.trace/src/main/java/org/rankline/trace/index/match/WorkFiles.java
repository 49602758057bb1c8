package org.rankline.trace.index.match;

import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;

/** Names the matcher's working files, which go when they are closed. */
final class WorkFiles {
  private static final AtomicLong NAMED = new AtomicLong();

  private WorkFiles() {}

  /** A name that no file in the folder of an index being built has yet. */
  static Path next(Path folder) {
    return folder.resolve("matching-" + NAMED.incrementAndGet());
  }
}
