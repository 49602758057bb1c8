package org.rankline.trace;

import java.util.Objects;

/**
 * One level of a call stack. Two frames are of one function if name, module and file agree.
 *
 * @param module the program or library, as a file name without folders; may be empty
 * @param source the line being executed, or {@link SourceLine#NONE}
 * @param inlined whether the compiler put the function into its caller
 */
public record Frame(String function, String module, SourceLine source, Kind kind, boolean inlined) {
  /** Whose code it is. */
  public enum Kind {
    PROGRAM,
    /** Code that the user calls but cannot change, such as libc or a language's runtime. */
    SYSTEM,
    /** A threading runtime's spinning. */
    IDLE
  }

  /** Refuses null. */
  public Frame {
    Objects.requireNonNull(function, "a frame has no function");
    Objects.requireNonNull(module, "a frame has no module");
    Objects.requireNonNull(source, "a frame has no source line");
    Objects.requireNonNull(kind, "a frame has no kind");
  }

  /** Where it is in the code. */
  public CodePlace place() {
    return new CodePlace(function, module, source);
  }
}
