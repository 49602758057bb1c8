package org.rankline.trace.index.store;

import java.nio.file.Path;

/**
 * A query met a part of the index that fails its checksum. {@link
 * org.rankline.trace.index.open.Trace#discard} cures it.
 */
public final class DamagedIndexException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  DamagedIndexException(Path file) {
    super(file + ": this file of the index is damaged");
  }
}
