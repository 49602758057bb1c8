package org.rankline.core;

import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/** Turns an exception into the sentence that a user is shown. */
public final class Failures {
  private Failures() {}

  /** The exception's message, with the cause added where the JDK gives only a file's name. */
  public static String describe(Throwable failure) {
    if (failure instanceof UncheckedIOException wrapper) {
      return describe(wrapper.getCause());
    }
    if (failure instanceof NoSuchFileException e && e.getReason() == null) {
      return e.getFile() + ": no such file";
    }
    if (failure instanceof AccessDeniedException e && e.getReason() == null) {
      return e.getFile() + ": permission denied";
    }
    return failure.getMessage() == null ? failure.toString() : failure.getMessage();
  }
}
