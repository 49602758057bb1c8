package org.rankline.bench.run;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.rankline.core.Progress;
import org.rankline.core.UserFolders;

/** An installation of Open MPI on this machine. */
record OpenMpi(Path mpirun, String version, Path libraries) {
  private static final Pattern VERSION = Pattern.compile("\\((?:Open MPI|OpenRTE)\\) (\\S+)");
  private static final Pattern LIBRARIES = Pattern.compile("path:libdir:(.+)");
  private static final long ANSWER_NANOS = TimeUnit.SECONDS.toNanos(30);

  /** The first Open MPI on the PATH. On Debian, plain {@code mpirun} may belong to another MPI. */
  static OpenMpi find(Map<String, String> environment) throws IOException {
    String problem = "mpirun was not found on the PATH.";
    for (String name : List.of("mpirun", "mpirun.openmpi")) {
      Optional<Path> mpirun = onPath(name, environment);
      if (mpirun.isPresent()) {
        Optional<String> version = ask(environment, VERSION, mpirun.get().toString(), "--version");
        if (version.isPresent()) {
          return new OpenMpi(mpirun.get(), version.get(), libraries(mpirun.get(), environment));
        }
        problem = mpirun.get() + " is not a working mpirun of Open MPI.";
      }
    }
    throw new IOException(
        problem
            + " Install Open MPI (on Debian or Ubuntu: sudo apt install openmpi-bin),"
            + " or load its module before you start Rankline.");
  }

  /** The bindings of this installation: its own, or those that the set-up built for its version. */
  Path findJar(Map<String, String> environment) throws IOException {
    Path own = libraries.resolve("mpi.jar");
    Path built = UserFolders.cache(environment).resolve("mpi/openmpi-" + version + "/mpi.jar");
    return Stream.of(own, built)
        .filter(Files::isRegularFile)
        .findFirst()
        .orElseThrow(
            () ->
                new IOException(
                    "mpi.jar, the Java bindings of Open MPI "
                        + version
                        + ", is neither at "
                        + own
                        + " nor at "
                        + built
                        + ". On Debian or Ubuntu, releng/setup-mpi builds it. Elsewhere, configure Open MPI with"
                        + " --enable-mpi-java, or name your mpi.jar in the launch configuration or with --mpi-jar."));
  }

  static Optional<Path> onPath(String name, Map<String, String> environment) {
    return Stream.of(environment.getOrDefault("PATH", "").split(File.pathSeparator))
        .filter(folder -> !folder.isEmpty())
        .map(folder -> Path.of(folder, name).toAbsolutePath())
        .filter(OpenMpi::isProgram)
        .findFirst();
  }

  static boolean isProgram(Path file) {
    return Files.isRegularFile(file) && Files.isExecutable(file);
  }

  private static Path libraries(Path mpirun, Map<String, String> environment) throws IOException {
    Path real = mpirun.toRealPath();
    Path info = real.resolveSibling("ompi_info");
    Optional<String> told =
        isProgram(info)
            ? ask(environment, LIBRARIES, info.toString(), "--path", "libdir", "--parsable")
            : Optional.empty();
    return told.map(Path::of).orElse(real.resolveSibling("../lib").normalize());
  }

  private static Optional<String> ask(
      Map<String, String> environment, Pattern answer, String... command) throws IOException {
    long start = System.nanoTime();
    Progress deadline =
        new Progress() {
          @Override
          public boolean isCancelled() {
            return System.nanoTime() - start > ANSWER_NANOS;
          }
        };
    List<String> lines = new ArrayList<>();
    LocalProcess.run(List.of(command), environment, lines::add, deadline);
    return lines.stream()
        .map(answer::matcher)
        .filter(Matcher::find)
        .map(found -> found.group(1))
        .findFirst();
  }
}
