package org.rankline.trace.recorder;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.rankline.core.Progress;
import org.rankline.launch.connection.Shell;
import org.rankline.launch.definition.MpiKind;
import org.rankline.launch.job.Site;

/** What a user's command says of the MPI that it starts. */
final class Launcher {
  private static final Pattern NAME =
      Pattern.compile("(.*/)?(mpirun|mpiexec|orterun|prterun)([.-][^/]*)?");
  private static final String ENV_LIST = "OMPI_MCA_mca_base_env_list";

  private final List<String> command;
  private final int position;
  private final MpiKind kind;
  private final String compiler;

  /** The launcher need not be the first word, and a script or {@code srun} has none. */
  Launcher(List<String> command, Site site, Progress progress) throws IOException {
    this.command = command;
    position =
        IntStream.range(0, command.size())
            .filter(i -> NAME.matcher(command.get(i)).matches())
            .findFirst()
            .orElse(-1);
    String script =
        "launcher="
            + Shell.quote(position < 0 ? "" : command.get(position))
            + "\nset -- "
            + Shell.join(command)
            + "\n"
            + Sources.text("launcher.sh");
    List<String> answer = site.run(script, progress).out().lines().toList();
    kind = answer.isEmpty() ? MpiKind.UNKNOWN : MpiKind.valueOf(answer.get(0));
    compiler = answer.size() > 1 ? answer.get(1) : "";
  }

  MpiKind kind() {
    return kind;
  }

  /** The mpicc that belongs to the command, or empty if nothing tells. */
  String compiler() {
    return compiler;
  }

  /**
   * The command with the recorder in its ranks. Hydra and srun hand their environment to every
   * host; Open MPI has to be told, for each program of the command.
   */
  ProcessBuilder recording(
      Map<String, String> loading, Path folder, Map<String, String> environment) {
    Map<String, String> variables = new HashMap<>(environment);
    variables.put(Recorder.FOLDER, folder.toString());
    loading.forEach(
        (name, value) ->
            variables.merge(
                name, value, (others, ours) -> others.isEmpty() ? ours : ours + ":" + others));
    List<String> passed = new ArrayList<>(loading.keySet());
    passed.add(Recorder.FOLDER);
    boolean openMpi = kind == MpiKind.OPEN_MPI;
    // Open MPI refuses -x beside this list.
    boolean listed = variables.containsKey(ENV_LIST);
    String names = String.join(";", passed);
    if (listed) {
      variables.merge(ENV_LIST, names, (others, ours) -> others + ";" + ours);
    }
    List<String> words = new ArrayList<>();
    for (int i = 0; i < command.size(); i++) {
      String word = command.get(i);
      String[] assignment = word.split("=", 2);
      if (assignment.length == 2 && loading.containsKey(assignment[0])) {
        word = assignment[0] + "=" + loading.get(assignment[0]) + ":" + assignment[1];
      } else if (i >= 2
          && loading.containsKey(command.get(i - 1))
          && command.get(i - 2).matches("--?g?env")) {
        word = loading.get(command.get(i - 1)) + ":" + word;
      } else if (i >= 1 && command.get(i - 1).equals("mca_base_env_list")) {
        word += ";" + names;
      }
      words.add(word);
      if (openMpi
          && !listed
          && !command.contains("mca_base_env_list")
          && position >= 0
          && (i == position || i > position && word.equals(":"))) {
        passed.forEach(name -> words.addAll(List.of("-x", name)));
      }
    }
    ProcessBuilder builder = new ProcessBuilder(words);
    builder.environment().clear();
    builder.environment().putAll(variables);
    return builder;
  }
}
