package org.rankline.ui;

import java.io.File;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.rankline.core.IndexCache;
import org.rankline.core.UserEnvironment;

/** What the user has chosen for all of Rankline. */
public final class Preferences {
  private Preferences() {}

  /**
   * The variables that plain code takes its folders and tools from: those of this process, with the
   * preferences laid over them. Ask at each use, so that a change applies at once.
   */
  public static Map<String, String> environment() {
    Map<String, String> variables = new HashMap<>(UserEnvironment.variables());
    variables.put(IndexCache.FOLDER, Setting.CACHE_FOLDER.value());
    variables.put(IndexCache.LIMIT, Setting.CACHE_LIMIT.value());
    String tools =
        Stream.of(Setting.MPI, Setting.SCHEDULER, Setting.SSH)
            .map(Setting::value)
            .filter(folder -> !folder.isEmpty())
            .collect(Collectors.joining(File.pathSeparator));
    if (!tools.isEmpty()) {
      variables.merge("PATH", tools, (path, first) -> first + File.pathSeparator + path);
    }
    return Map.copyOf(variables);
  }
}
