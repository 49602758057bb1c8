package org.rankline.core;

import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Optional;

/** Turns an exception into the sentence that a user is shown. */
public final class Failures {
  /** Causes can form a circle. */
  private static final int MOST_CAUSES = 20;

  private Failures() {}

  /** The exception's message, with the cause added where the JDK gives only a file's name. */
  public static String describe(Throwable failure) {
    Optional<Throwable> shortage = shortage(failure);
    if (shortage.isPresent()) {
      return advice(String.valueOf(shortage.get().getMessage()));
    }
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

  /** Whether memory ran out, however the error was wrapped on its way from another thread. */
  public static boolean isOutOfMemory(Throwable failure) {
    return shortage(failure).isPresent();
  }

  private static Optional<Throwable> shortage(Throwable failure) {
    Throwable cause = failure;
    for (int depth = 0; cause != null && depth < MOST_CAUSES; depth++) {
      if (cause instanceof OutOfMemoryError) {
        return Optional.of(cause);
      }
      cause = cause.getCause();
    }
    return Optional.empty();
  }

  private static String advice(String what) {
    if (what.matches("(?i).*(native thread|map failed|metaspace|class space|array size).*")) {
      return "out of memory ("
          + what
          + "), which a larger heap does not cure; see ulimit -a and the job's limits";
    }
    long megabytes = Runtime.getRuntime().maxMemory() >> 20;
    String option = "-Xmx" + (2 * megabytes / 1024 + 1) + "g";
    // Only Eclipse's own launcher sets this, and only that reads eclipse.ini.
    String cure =
        System.getProperty("eclipse.launcher") == null
            ? "start Rankline with more, such as RANKLINE_JAVA_OPTS=" + option
            : "give it more in eclipse.ini, such as " + option + ", and restart";
    return "out of memory: Java's heap of about " + megabytes + " MB is too small; " + cure;
  }
}
