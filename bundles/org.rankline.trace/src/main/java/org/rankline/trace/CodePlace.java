package org.rankline.trace;

import java.util.Objects;

/**
 * A line in a function.
 *
 * @param module the program or library, as a file name without folders; may be empty
 * @param source may be {@link SourceLine#NONE}
 */
public record CodePlace(String function, String module, SourceLine source) {
  /** Refuses null. */
  public CodePlace {
    Objects.requireNonNull(function, "a place has no function");
    Objects.requireNonNull(module, "a place has no module");
    Objects.requireNonNull(source, "a place has no source line");
  }

  /** Such as {@code solve (solver.c:42)}, or only the function if its file is not known. */
  @Override
  public String toString() {
    return source.file().isEmpty() ? function : function + " (" + source.brief() + ")";
  }
}
