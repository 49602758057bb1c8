package org.rankline.trace.formats.recording.symbols;

import java.util.List;
import org.rankline.trace.Frame;
import org.rankline.trace.SourceLine;

/** What a recorded frame stands for: a function, those inlined into it, and its part in a stack. */
public final class Code {
  /** Stands for the callers that the recorder could not find. */
  public static final Code CUT = unnamed("(unknown callers)", Frame.Kind.SYSTEM);

  /** Code that is in no file, such as a JVM compiles. */
  public static final Code GENERATED = unnamed("(generated code)", Frame.Kind.PROGRAM);

  enum Part {
    PLAIN,

    /** Counts as its caller: the recorder, and a stub that has no name. */
    HIDDEN,
    MPI,

    /** Is left out where only its like are above it. */
    START_UP,

    /** Calls {@code main}, so that it and all above it are left out. */
    START_MAIN,

    /** Of a C library that has no names at all: start-up at the top, and a wait below a runtime. */
    UNNAMED_LIBC,

    /** Of a threading runtime: idle, unless it has called work. Its frame stands for that. */
    RUNTIME,

    /** Such a runtime where it is a thread's first function, and otherwise plain. */
    SERVER,

    /** One of OpenMP's functions that do not wait, such as {@code omp_get_wtime}. */
    QUERY,

    /** A system function in which a runtime waits. */
    WAIT
  }

  final Part part;

  /** The outermost first. */
  final List<Frame> frames;

  Code(Part part, List<Frame> frames) {
    this.part = part;
    this.frames = frames;
  }

  /** A frame of an interpreted program. */
  public static Code named(String function, SourceLine source) {
    Frame.Kind kind = Role.isPythonLibrary(source.file()) ? Frame.Kind.SYSTEM : Frame.Kind.PROGRAM;
    return new Code(Part.PLAIN, List.of(new Frame(function, "", source, kind, false)));
  }

  private static Code unnamed(String words, Frame.Kind kind) {
    return new Code(Part.PLAIN, List.of(new Frame(words, "", SourceLine.NONE, kind, false)));
  }

  static Frame idle(String runtime, String module) {
    return new Frame(runtime + " idle", module, SourceLine.NONE, Frame.Kind.IDLE, false);
  }
}
