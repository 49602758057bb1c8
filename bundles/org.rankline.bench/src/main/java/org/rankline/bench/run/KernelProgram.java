package org.rankline.bench.run;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.rankline.bench.kernel.KernelJar;
import org.rankline.core.Progress;
import org.rankline.launch.definition.request.MpiKind;
import org.rankline.launch.job.Program;
import org.rankline.launch.job.Site;
import org.rankline.launch.toolchain.NativeLibrary;
import org.rankline.launch.toolchain.TargetCache;
import org.rankline.launch.toolchain.ToolOverrides;
import org.rankline.launch.toolchain.Toolchain;

/** Chooses the transport, puts the kernel on the target, and words the command of a rank. */
final class KernelProgram {
  /** UCX would take the signals that a JVM raises in its normal work for crashes. */
  private static final Map<String, String> ENVIRONMENT = Map.of("UCX_ERROR_SIGNALS", "");

  private KernelProgram() {}

  static Program stage(BenchmarkRequest request, Site site, Toolchain tools, Progress progress)
      throws IOException {
    String java = tools.java().orElseThrow().path();
    List<String> words;
    if (usesBindings(request, !tools.mpiJar().isEmpty())) {
      tools.bindingsFinding().require();
      String libraries = tools.launcher().map(Toolchain.Launcher::libraries).orElse("");
      words = withBindings(request, java, kernel(site, progress), tools.mpiJar(), libraries);
    } else {
      String shim =
          NativeLibrary.build(site, tools, "rankline-shim", KernelJar.shimSources(), progress);
      words = withShim(request, java, kernel(site, progress), shim);
    }
    return tools.program(words, ENVIRONMENT).spreadOverHosts();
  }

  /** With plain names in place of the paths that only the target can tell. */
  static Program preview(BenchmarkRequest request) {
    ToolOverrides overrides = request.overrides();
    String java = overrides.java().isEmpty() ? "java" : overrides.java();
    String jar = overrides.mpiJar().isEmpty() ? "mpi.jar" : overrides.mpiJar();
    MpiKind mpi = Toolchain.demandedBy(request.target());
    return new Program(
            usesBindings(request, false)
                ? withBindings(request, java, "kernel.jar", jar, "MPI_LIBRARIES")
                : withShim(request, java, "kernel.jar", "librankline-shim.so"),
            ENVIRONMENT,
            mpi == MpiKind.UNKNOWN ? MpiKind.OPEN_MPI : mpi,
            "")
        .spreadOverHosts();
  }

  /** A tool that the user named decides; with none named, bindings that are there are used. */
  private static boolean usesBindings(BenchmarkRequest request, boolean found) {
    if (!request.transport().isEmpty()) {
      return request.transport().equals(BenchmarkRequest.BINDINGS);
    }
    return !request.mpiJar().isBlank() || found && request.mpicc().isBlank();
  }

  private static String kernel(Site site, Progress progress) throws IOException {
    return TargetCache.put(site, "kernel.jar", KernelJar.bytes(), progress);
  }

  private static List<String> withBindings(
      BenchmarkRequest request, String java, String kernel, String jar, String libraries) {
    List<String> words = words(request.settings(), java, kernel + ":" + jar);
    if (!libraries.isEmpty()) {
      words.add(1, "-Djava.library.path=" + libraries);
    }
    return words;
  }

  private static List<String> withShim(
      BenchmarkRequest request, String java, String kernel, String shim) {
    List<String> words = words(request.settings(), java, kernel);
    words.add("library=" + shim);
    return words;
  }

  private static List<String> words(Settings settings, String java, String classPath) {
    return new ArrayList<>(
        List.of(
            java,
            // The serial collector starts no threads that would compete for the rank's core.
            "-XX:+UseSerialGC",
            // The quick compiler alone, in the foreground, is done within the warm-up. It does not
            // speculate, so a new size never makes it compile again.
            "-XX:TieredStopAtLevel=1",
            "-XX:-BackgroundCompilation",
            // The bindings make an object for each request: keep them in pages already touched.
            "-Xmn2m",
            "-XX:MaxDirectMemorySize=4g",
            "-cp",
            classPath,
            KernelJar.MAIN_CLASS,
            "ranks=" + settings.ranks(),
            "pattern=" + settings.pattern().id(),
            "sizes="
                + settings.sizes().all().stream()
                    .map(String::valueOf)
                    .collect(Collectors.joining(",")),
            "cases=" + settings.cases(),
            "iterations="
                + settings.sizes().all().stream()
                    .map(size -> String.valueOf(settings.iterationsAt(size)))
                    .collect(Collectors.joining(","))));
  }
}
