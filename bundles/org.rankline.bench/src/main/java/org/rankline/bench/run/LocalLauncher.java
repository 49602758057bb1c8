package org.rankline.bench.run;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.rankline.bench.kernel.KernelJar;
import org.rankline.core.Progress;

/** Runs the kernel on this machine, through Open MPI's {@code mpirun} and Java bindings. */
public final class LocalLauncher implements Launcher {
  private static final int MAX_RANKS_PER_CORE = 16;

  private final Map<String, String> environment;
  private final OpenMpi mpi;
  private final Path java;
  private final Path mpiJar;
  private final int cores = Runtime.getRuntime().availableProcessors();

  private LocalLauncher(Map<String, String> environment, OpenMpi mpi, Path java, Path mpiJar) {
    this.environment = environment;
    this.mpi = mpi;
    this.java = java;
    this.mpiJar = mpiJar;
  }

  /**
   * Finds what a run needs, or says what to do about what is missing.
   *
   * @param java the Java of the ranks, or blank for the one that runs Rankline
   * @param mpiJar the bindings, or blank to look for them
   */
  public static LocalLauncher find(Map<String, String> environment, String java, String mpiJar)
      throws IOException {
    OpenMpi mpi = OpenMpi.find(environment);
    Path program = findJava(java.strip(), environment);
    Path jar =
        mpiJar.isBlank() ? mpi.findJar(environment) : Path.of(mpiJar.strip()).toAbsolutePath();
    if (!Files.isRegularFile(jar)) {
      throw new IOException(
          jar
              + ": no such file. Name the mpi.jar of Open MPI "
              + mpi.version()
              + ", or name none to have it looked for.");
    }
    return new LocalLauncher(environment, mpi, program, jar);
  }

  private static Path findJava(String named, Map<String, String> environment) throws IOException {
    String java =
        named.isEmpty()
            ? Path.of(System.getProperty("java.home"), "bin", "java").toString()
            : named;
    Optional<Path> found =
        java.contains(File.separator)
            ? Optional.of(Path.of(java).toAbsolutePath()).filter(OpenMpi::isProgram)
            : OpenMpi.onPath(java, environment);
    return found.orElseThrow(
        () ->
            new IOException(
                "Java was not found at "
                    + java
                    + ". Name the java program of Java 11 or later, in the launch configuration or with --java."));
  }

  @Override
  public String mpi() {
    return "Open MPI " + mpi.version();
  }

  @Override
  public List<String> warnings(int ranks) {
    return ranks <= cores
        ? List.of()
        : List.of(
            ranks + " ranks share " + cores + " cores, so the times include waiting for a core.");
  }

  @Override
  public int run(
      int ranks, List<String> kernelArguments, Consumer<String> output, Progress progress)
      throws IOException {
    if (ranks > MAX_RANKS_PER_CORE * cores) {
      throw new IOException(
          "Each rank is a JVM, and this machine takes at most "
              + MAX_RANKS_PER_CORE * cores
              + " ("
              + MAX_RANKS_PER_CORE
              + " per core). Choose fewer ranks.");
    }
    Path folder = Files.createTempDirectory("rankline-kernel");
    Path kernel = folder.resolve("kernel.jar");
    try {
      KernelJar.copyTo(kernel);
      List<String> command = new ArrayList<>(List.of(mpi.mpirun().toString(), "--oversubscribe"));
      if ("root".equals(System.getProperty("user.name"))) {
        command.add("--allow-run-as-root");
      }
      // Given java itself as the program, mpirun would rewrite its arguments.
      command.addAll(List.of("-n", Integer.toString(ranks), "env", java.toString()));
      // The serial collector starts no threads that would compete for the rank's core.
      command.addAll(List.of("-XX:+UseSerialGC", "-Djava.library.path=" + mpi.libraries()));
      command.addAll(List.of("-cp", kernel + File.pathSeparator + mpiJar, KernelJar.MAIN_CLASS));
      command.addAll(kernelArguments);
      output.accept(String.join(" ", command));
      return LocalProcess.run(command, environment, output, progress);
    } finally {
      Files.deleteIfExists(kernel);
      Files.delete(folder);
    }
  }
}
