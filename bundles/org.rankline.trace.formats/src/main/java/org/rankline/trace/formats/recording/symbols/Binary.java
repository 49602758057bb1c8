package org.rankline.trace.formats.recording.symbols;

/**
 * A program or library as a rank had it loaded.
 *
 * @param buildId in hexadecimal digits, or empty
 * @param size in bytes, or 0 if not known
 * @param modified in seconds since 1970
 */
public record Binary(String path, String buildId, long size, long modified) {
  /** Copies of one build on several hosts are equal, whatever their dates. */
  public Binary {
    if (!buildId.isEmpty()) {
      size = 0;
      modified = 0;
    }
  }

  boolean isLibrary() {
    return name().endsWith(".so") || name().contains(".so.");
  }

  /** The file's name without its folders. */
  public String name() {
    return path.substring(path.lastIndexOf('/') + 1);
  }
}
