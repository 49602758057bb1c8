package org.rankline.trace;

import java.util.Objects;

/**
 * A line of source, such as where a region begins.
 *
 * @param line from 1; 0 if only the file is known
 */
public record SourceLine(String file, int line) {
  public static final SourceLine NONE = new SourceLine("", 0);

  /** Refuses null. */
  public SourceLine {
    Objects.requireNonNull(file, "a source line has no file");
  }

  /** As {@link #toString}, without the file's folders. */
  public String brief() {
    int folders = Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1;
    return toString().substring(folders);
  }

  /** Such as {@code solver.c:42}; empty for {@link #NONE}. */
  @Override
  public String toString() {
    return line > 0 && !file.isEmpty() ? file + ":" + line : file;
  }
}
