package org.rankline.trace.recorder;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Finds the launcher in a user's command, and tells its options from the program's arguments. Only
 * the former may be changed to get the recorder into the ranks.
 */
final class Launcher {
  private static final Pattern NAME =
      Pattern.compile("(.*/)?((mpirun|mpiexec|orterun|prterun)([.-][^/]*)?|srun)");
  private static final Pattern TWO_VALUES = Pattern.compile("--?(g?env|(g|o|prte|pmix)?mca)");

  /** Options whose value may be the name of a program too, as {@code node} is. */
  private static final Pattern ONE_VALUE =
      Pattern.compile(
          "--?((map|rank)-by|bind-to|hosts?|[HJpwx]|partition|job-name|export|(launcher|bootstrap)(-exec)?|(task-)?(pro|epi)log)");

  private static final String ENV_LIST = "mca_base_env_list";

  private final List<String> words;
  private final Set<Integer> executables;
  private final int program;
  private final int position;

  /**
   * @param executables the positions of the words that name a program
   * @param program the position of the first program that links MPI, or the number of words
   */
  Launcher(List<String> words, Set<Integer> executables, int program) {
    this.words = words;
    this.executables = executables;
    this.program = program;
    position = find();
  }

  /** It need not be the first word, as after {@code time}; but then it has to start something. */
  private int find() {
    for (int i = 0; i < program; i++) {
      if (NAME.matcher(words.get(i)).matches()
          && (i == 0 || executables.contains(i) && endOfOptions(i + 1) < words.size())) {
        return i;
      }
    }
    return -1;
  }

  /** The launcher's word if it is an MPI's own, or else empty. */
  String command() {
    return position < 0 || words.get(position).endsWith("srun") ? "" : words.get(position);
  }

  /**
   * Has the plan's variables reach every rank. Hydra and srun hand their environment to every host;
   * Open MPI has to be told, for each program of the command.
   *
   * @param lists what is appended to variables, also where the command sets them itself
   */
  void pass(
      CommandPlan plan,
      Map<String, String> lists,
      List<String> names,
      boolean openMpi,
      Map<String, String> environment) {
    // Open MPI refuses -x beside this list.
    boolean listed = environment.containsKey("OMPI_MCA_" + ENV_LIST);
    if (listed) {
      plan.appendToVariable("OMPI_MCA_" + ENV_LIST, ';', String.join(";", names));
    }
    amendEnv(plan, lists, 0, position < 0 ? program : position);
    if (position < 0) {
      return;
    }
    List<Integer> starts = new ArrayList<>();
    for (int start = position; start < words.size(); ) {
      starts.add(start);
      int end = endOfOptions(start + 1);
      listed |= amendOptions(plan, lists, names, start + 1, end);
      int colon = command().isEmpty() ? -1 : words.subList(end, words.size()).indexOf(":");
      start = colon < 0 ? words.size() : end + colon;
      amendEnv(plan, lists, end, program >= end ? Math.min(program, start) : end + 1);
    }
    if (openMpi && !listed) {
      for (int start : starts) {
        names.forEach(name -> plan.insertAfter(start, "-x", name));
      }
    }
  }

  /** The position of the program that follows the options which begin here. */
  private int endOfOptions(int from) {
    int i = from;
    while (i < words.size() && words.get(i).startsWith("-")) {
      i += 1 + values(i);
    }
    return Math.min(i, words.size());
  }

  private int values(int option) {
    String word = words.get(option);
    if (TWO_VALUES.matcher(word).matches()) {
      return 2;
    } else if (ONE_VALUE.matcher(word).matches()) {
      return 1;
    }
    int next = option + 1;
    return next == words.size()
            || word.equals("--")
            || word.contains("=")
            || words.get(next).startsWith("-")
            || executables.contains(next)
        ? 0
        : 1;
  }

  /** Returns whether the options hold Open MPI's list of variables. */
  private boolean amendOptions(
      CommandPlan plan, Map<String, String> lists, List<String> names, int from, int to) {
    boolean listed = false;
    for (int i = from; i < to - 1; i += 1 + values(i)) {
      String option = words.get(i);
      String value = words.get(i + 1);
      if (option.matches("--?(x|g?env)") && value.contains("=")) {
        amendAssignment(plan, lists, i + 1);
      } else if (option.matches("--?g?env") && lists.containsKey(value) && i + 2 < to) {
        plan.appendToWord(i + 2, ":" + lists.get(value));
      } else if (option.matches("--?[go]?mca") && value.equals(ENV_LIST) && i + 2 < to) {
        plan.appendToWord(i + 2, ";" + String.join(";", names));
        listed = true;
      }
    }
    return listed;
  }

  /** Amends the assignments of each {@code env} in the range that goes on to start a program. */
  private void amendEnv(CommandPlan plan, Map<String, String> lists, int from, int to) {
    for (int i = from; i < Math.min(to, words.size()); i++) {
      if (words.get(i).matches("(.*/)?env")) {
        int end = i + 1;
        while (end < words.size() && words.get(end).matches("(?s)-.*|.*=.*")) {
          end += words.get(end).matches("-[uC]|--unset|--chdir") ? 2 : 1;
        }
        for (int j = i + 1; executables.contains(end) && j < end; j++) {
          amendAssignment(plan, lists, j);
        }
      }
    }
  }

  private void amendAssignment(CommandPlan plan, Map<String, String> lists, int word) {
    String[] parts = words.get(word).split("=", 2);
    if (parts.length == 2 && lists.containsKey(parts[0])) {
      plan.appendToWord(word, (parts[1].isEmpty() ? "" : ":") + lists.get(parts[0]));
    }
  }
}
