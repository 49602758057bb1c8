package org.rankline.trace.analysis.calltree;

import java.util.Locale;

/**
 * What time is spent in: a function, an MPI call, a region, or something that stands for the rest.
 *
 * @param module a file name without folders, or empty
 * @param file its source file, or empty
 */
public record Procedure(String name, String module, String file, Kind kind) {
  /** The root of every tree. */
  public static final Procedure ALL = new Procedure("All", "", "", Kind.REST);

  /** What a procedure is. */
  public enum Kind {
    /** A function of the program or of its libraries. */
    PROGRAM,
    /** A function of the system or of a language's runtime. */
    SYSTEM,
    /** Spinning in a threading runtime, or between polls. */
    IDLE,
    MPI,
    /** A state that the program marked, or that a tracer made of one of its functions. */
    REGION,
    /** The tracer's own work. */
    TRACER,
    /** Time of which the trace does not tell where it went. */
    REST;

    /** The word for it in JSON and CSV. */
    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Whether it is a function of the program whose stacks tell the lines in it. */
  public boolean hasLines() {
    return !file.isEmpty() && kind == Kind.PROGRAM;
  }
}
