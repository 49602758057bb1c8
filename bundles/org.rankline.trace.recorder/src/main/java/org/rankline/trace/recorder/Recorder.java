package org.rankline.trace.recorder;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.rankline.core.AtomicFiles;
import org.rankline.core.Progress;
import org.rankline.core.UserFolders;
import org.rankline.launch.connection.Connection;
import org.rankline.launch.connection.Output;
import org.rankline.launch.connection.Shell;
import org.rankline.launch.job.Job;
import org.rankline.launch.job.Program;
import org.rankline.launch.job.Site;
import org.rankline.launch.toolchain.NativeLibrary;
import org.rankline.launch.toolchain.Toolchain;
import org.rankline.trace.formats.recording.container.Manifest;
import org.rankline.trace.formats.recording.symbols.Machine;

/** The recording library, built for one MPI on one target. */
public final class Recorder {
  /** The variable that tells the library where each rank writes its file. */
  static final String FOLDER = "RANKLINE_TRACE_DIR";

  /** The variable that turns sampling off if it is 0. */
  static final String SAMPLES = "RANKLINE_SAMPLES";

  private static final String NOT_STARTED = "no rank of the job was started";

  private static final String RANK_SCRIPT =
      """
      export RANKLINE_TRACE_DIR="${RANKLINE_JOB:?}/trace"
      mkdir -p "$RANKLINE_TRACE_DIR"
      """;

  private final String library;

  private Recorder(String library) {
    this.library = library;
  }

  /** Builds the library on the target, unless it is in the cache there. */
  public static Recorder prepare(Site site, Toolchain tools, Progress progress) throws IOException {
    String library = NativeLibrary.build(site, tools, "rankline-trace", Sources.all(), progress);
    if (library.matches("(?s).*[;:].*")) {
      throw new IOException(
          library
              + " cannot be preloaded: set XDG_CACHE_HOME to a folder with no colon or semicolon in its path");
    }
    return new Recorder(library);
  }

  /** A folder on this machine with what C, Fortran and Python programs need to mark regions. */
  public static Path includeFolder(Map<String, String> environment) throws IOException {
    Path folder = UserFolders.cache(environment).resolve("include");
    for (String name : Sources.FOR_PROGRAMS) {
      Path header = Files.createDirectories(folder).resolve(name);
      String text = Sources.source(name);
      // An unchanged header keeps its date, so that make does not build everything again.
      if (!Files.exists(header) || !Files.readString(header).equals(text)) {
        AtomicFiles.writeString(header, text);
      }
    }
    return folder.toAbsolutePath();
  }

  /**
   * What to append, after a colon, to variables. Coming last leaves the user's own preloaded tools
   * working. A blank would split an entry of LD_PRELOAD, so a library with one in its path is named
   * alone, and found through LD_LIBRARY_PATH.
   *
   * @param sanitized whether the program may use AddressSanitizer. The library tells it the same
   *     option, but is not asked by a program that has defaults of its own.
   */
  SortedMap<String, String> variables(boolean sanitized) {
    SortedMap<String, String> variables = new TreeMap<>(Map.of("LD_PRELOAD", library));
    if (library.contains(" ")) {
      int slash = library.lastIndexOf('/');
      variables.put("LD_PRELOAD", library.substring(slash + 1));
      variables.put("LD_LIBRARY_PATH", library.substring(0, slash));
    }
    if (sanitized) {
      variables.put("ASAN_OPTIONS", "verify_asan_link_order=0");
    }
    return variables;
  }

  /** The same program, recording into its job's folder, within the library's own limit. */
  public Program wrap(Program program) {
    return wrap(program, new RecorderOptions("", Optional.empty(), true));
  }

  Program wrap(Program program, RecorderOptions options) {
    StringBuilder script = new StringBuilder(RANK_SCRIPT);
    if (!options.samples()) {
      script.append("export " + SAMPLES + "=0\n");
    }
    options
        .limit()
        .ifPresent(
            most -> script.append("export " + DiskLimit.VARIABLE + "=" + most.bytes() + "\n"));
    SortedMap<String, String> variables = variables(true);
    for (String name : variables.keySet()) {
      script.append("export %1$s=\"${%1$s:+$%1$s:}$1\"\nshift\n".formatted(name));
    }
    List<String> words =
        new ArrayList<>(List.of("/bin/sh", "-c", script + "exec \"$@\"\n", "rankline"));
    words.addAll(variables.values());
    words.addAll(program.words());
    return program.withWords(words);
  }

  /**
   * Fetches what a wrapped program has recorded, and writes it as one trace, whole or not at all.
   * Call it when the job has ended, and before it is forgotten.
   *
   * @return warnings, a sentence each
   * @throws NothingRecordedException if no rank left a file
   */
  public static List<String> collect(Job job, Path out, Progress progress) throws IOException {
    Connection connection = job.site().connection();
    String folder = job.folder() + "/trace";
    // The target's set-up lines may be what brings the binutils that fit its compiler.
    Machine target = script -> job.site().run(script, progress.silent()).out();
    TraceSaver saver = new TraceSaver(out, new Manifest("", true), target, progress);
    // Each rank makes the folder before it runs the program.
    if (connection.isLocal()) {
      if (!Files.isDirectory(Path.of(folder))) {
        throw new NothingRecordedException(NOT_STARTED);
      }
      return saver.take(Path.of(folder));
    }
    Output listing =
        connection.run("cd " + Shell.quote(folder) + " 2>/dev/null || exit 0; ls -a", progress);
    if (listing.status() != 0) {
      throw new IOException(
          "cannot list " + folder + " on " + connection.name() + ": " + listing.text());
    } else if (listing.out().isBlank()) {
      throw new NothingRecordedException(NOT_STARTED);
    }
    List<String> names =
        listing.out().lines().filter(name -> name.matches("\\w[\\w.-]*\\.rlog")).toList();
    if (names.isEmpty()) {
      throw new NothingRecordedException();
    }
    return saver.fetch(connection, folder, names);
  }
}
