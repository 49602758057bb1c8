package org.rankline.trace.recorder;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.rankline.core.Progress;
import org.rankline.launch.connection.Shell;
import org.rankline.launch.definition.request.MpiKind;
import org.rankline.launch.job.Site;

/** The MPI that a command's program links, and the compiler that builds a recorder for it. */
final class ProgramMpi {
  private static final String MARK = "@mpi\t";

  /** Libraries of one ABI have the same handles and constants, so one recorder serves them all. */
  enum Abi {
    OPEN_MPI,
    MPICH,
    /** That of MPI 5, in {@code libmpi_abi}. */
    STANDARD,
    UNKNOWN
  }

  /**
   * The MPI library of a program.
   *
   * @param position of the program among the command's words
   * @param kind whose launcher starts it
   * @param path is no path if the loader does not find the library
   */
  record Library(int position, Abi abi, MpiKind kind, String soname, String path) {}

  /**
   * What a command needs.
   *
   * @param launcher the MPI that its launcher belongs to
   * @param mpicc empty if nothing tells
   */
  record Tools(MpiKind launcher, String mpicc) {}

  /** Which library the loader finds for what a compiler builds, against the program's. */
  private enum Loads {
    SAME,
    OTHER,
    MISSING
  }

  private record Compiler(Loads loads, Abi abi, String soname, String command) {}

  private final Site site;
  private final List<String> words;
  private final List<List<String>> answers;

  /** Looks at the files that the words name on the site. None of them is run. */
  ProgramMpi(Site site, List<String> words, Progress progress) throws IOException {
    this.site = site;
    this.words = words;
    answers = ask("read_words " + Shell.join(words), progress);
  }

  /** The words that name programs: their files, by position. */
  Map<Integer, String> executables() {
    return all(answers, "executable").stream()
        .collect(Collectors.toMap(f -> Integer.valueOf(f.get(1)), f -> f.get(2)));
  }

  /** Empty for a script, an interpreter, or a program that is linked statically. */
  Optional<Library> library() {
    return all(answers, "program").stream()
        .findFirst()
        .map(
            f ->
                new Library(
                    Integer.parseInt(f.get(1)),
                    Abi.valueOf(f.get(2)),
                    MpiKind.valueOf(f.get(3)),
                    f.get(4),
                    f.get(5)));
  }

  /** Whether the program loads AddressSanitizer's library. */
  boolean isSanitized() {
    return !all(answers, "sanitized").isEmpty();
  }

  /**
   * Finds the compiler, or checks the one that the user named.
   *
   * @param launcher the command's mpirun, or empty
   * @throws IOException if the recorder would not fit the program, which would then crash
   */
  Tools tools(String launcher, String named, Progress progress) throws IOException {
    Optional<Library> library = library();
    String search = "";
    if (library.isEmpty()) {
      search = named.isBlank() ? "find_for_launcher " + Shell.quote(launcher) : "";
    } else if (named.isBlank()) {
      search =
          Shell.join(
              List.of(
                  "find_for_library", library.get().abi().name(), library.get().path(), launcher));
    } else {
      search = Shell.join(List.of("try_named", named.strip(), library.get().path()));
    }
    List<List<String>> found =
        ask("read_launcher " + Shell.quote(launcher) + "\n" + search, progress);
    MpiKind kind =
        all(found, "launcher").stream()
            .map(f -> MpiKind.valueOf(f.get(1)))
            .findFirst()
            .orElse(MpiKind.UNKNOWN);
    List<Compiler> compilers =
        all(found, "compiler").stream()
            .map(
                f ->
                    new Compiler(
                        Loads.valueOf(f.get(1)), Abi.valueOf(f.get(2)), f.get(3), f.get(4)))
            .toList();
    if (library.isEmpty() || compilers.isEmpty() && !named.isBlank()) {
      return new Tools(kind, compilers.isEmpty() ? named : compilers.get(0).command());
    }
    Library wanted = library.get();
    Optional<Compiler> best =
        compilers.stream()
            .filter(compiler -> fits(compiler, wanted))
            .min(
                Comparator.comparing((Compiler compiler) -> compiler.loads() != Loads.SAME)
                    .thenComparing(compiler -> !compiler.soname().equals(wanted.soname())));
    if (best.isPresent()) {
      return new Tools(kind, command(best.get(), wanted));
    }
    throw new IOException(
        describe(wanted)
            + (named.isBlank()
                ? ", and no working mpicc of that MPI is beside it or on the PATH. Install the MPI's development package and a C compiler, load their modules, or name the MPI's C compiler (--mpicc)."
                : ", but %s builds for another MPI (%s). Name the program's own C compiler (--mpicc), or none to have it looked for."
                    .formatted(named, compilers.get(0).soname())));
  }

  /** MPICH's relatives have one ABI under several names. */
  private static boolean fits(Compiler compiler, Library library) {
    return compiler.soname().equals(library.soname())
        || compiler.abi() == Abi.MPICH
            && library.abi() == Abi.MPICH
            && compiler.loads() != Loads.MISSING;
  }

  /**
   * The recorder is loaded into the launcher and into scripts too, which would not start if its MPI
   * were not found. So it is told where the program's is, unless its compiler sees to that.
   */
  private static String command(Compiler compiler, Library library) {
    String folder = library.path().replaceFirst("/?[^/]*$", "");
    boolean told =
        compiler.loads() != Loads.SAME
            && compiler.soname().equals(library.soname())
            && folder.matches("/[^\\s,:]+")
            && !compiler.command().matches("/\\S*\\s+[^-].*");
    return compiler.command() + (told ? " -Wl,-rpath," + folder : "");
  }

  private String describe(Library library) {
    return words.get(library.position())
        + " links "
        + (library.path().contains("/") ? library.path() : library.soname());
  }

  private List<List<String>> ask(String calls, Progress progress) throws IOException {
    return site.run(Sources.text("launcher.sh") + calls + "\n", progress)
        .out()
        .lines()
        .filter(line -> line.startsWith(MARK))
        .map(line -> List.of(line.substring(MARK.length()).split("\t", -1)))
        .toList();
  }

  private static List<List<String>> all(List<List<String>> answers, String key) {
    return answers.stream().filter(fields -> fields.get(0).equals(key)).toList();
  }
}
