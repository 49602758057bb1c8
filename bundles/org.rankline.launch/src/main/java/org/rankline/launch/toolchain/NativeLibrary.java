package org.rankline.launch.toolchain;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.rankline.core.Progress;
import org.rankline.launch.connection.Shell;
import org.rankline.launch.job.Site;

/** Shared libraries, built on a target with its {@code mpicc}, once for each source and MPI. */
public final class NativeLibrary {
  private static final List<String> FLAGS = List.of("-O2", "-shared", "-fPIC");

  private NativeLibrary() {}

  /**
   * Returns the library's path on the target, after building it if it is not in the cache.
   *
   * @param name as in {@code libNAME.so}
   * @param sources texts by plain file name; those that end in {@code .c} are compiled
   */
  public static String build(
      Site site, Toolchain tools, String name, Map<String, String> sources, Progress progress)
      throws IOException {
    tools.compilerFinding().require();
    Toolchain.Compiler compiler = tools.compiler().orElseThrow();
    Map<String, String> sorted = new TreeMap<>(sources);
    String recipe =
        List.of(
                tools.system(),
                compiler.words().subList(1, compiler.words().size()),
                compiler.version(),
                compiler.identity(),
                FLAGS,
                sorted)
            .toString();
    String key = TargetCache.key(recipe.getBytes(StandardCharsets.UTF_8));
    String path = site.cacheFolder() + "/native/" + key + "/lib" + name + ".so";
    if (TargetCache.has(site, path, progress)) {
      return path;
    }
    String action = "Building lib" + name + ".so with " + String.join(" ", compiler.words());
    progress.report(action, 0);
    String folder = TargetCache.draft(path);
    List<String> command = new ArrayList<>(compiler.words());
    command.addAll(FLAGS);
    command.addAll(List.of("-o", folder + "/built"));
    List<String> steps = new ArrayList<>(List.of("mkdir " + Shell.quote(folder)));
    sorted.forEach(
        (file, text) -> {
          steps.add("printf %s " + Shell.quote(text) + " >" + Shell.quote(folder + "/" + file));
          if (file.endsWith(".c")) {
            command.add(folder + "/" + file);
          }
        });
    steps.add(Shell.join(command) + " </dev/null");
    steps.add(TargetCache.publish(folder + "/built", path));
    String script =
        String.join(" &&\n", steps)
            + "\nbuilt=$?\nrm -rf "
            + Shell.quote(folder)
            + "\n(exit $built)";
    TargetCache.require(site.run(script, progress), action);
    return path;
  }
}
