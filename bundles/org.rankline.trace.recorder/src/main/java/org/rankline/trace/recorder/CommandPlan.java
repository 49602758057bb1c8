package org.rankline.trace.recorder;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.rankline.launch.connection.Shell;

/**
 * How the shell launcher is to start a recorded command, as assignments that bash evaluates.
 *
 * <ul>
 *   <li>{@code ranks_folder}: where the ranks write.
 *   <li>{@code rankline_additions}: each {@code NAME=VALUE}, or {@code NAME+S=VALUE} to append to a
 *       list whose separator is S.
 *   <li>{@code words}: the command. Java has decoded the user's words, perhaps with loss, so they
 *       are given as the shell's own positional parameters.
 * </ul>
 */
public final class CommandPlan {
  private final List<String> words;
  private final Path folder;
  private final List<String> additions = new ArrayList<>();
  private final Map<Integer, String> suffixes = new HashMap<>();
  private final Map<Integer, String> insertions = new HashMap<>();

  CommandPlan(List<String> words, Path folder) {
    this.words = words;
    this.folder = folder;
  }

  void appendToVariable(String name, char separator, String value) {
    additions.add(name + "+" + separator + "=" + value);
  }

  void setVariable(String name, String value) {
    additions.add(name + "=" + value);
  }

  void appendToWord(int position, String suffix) {
    suffixes.put(position, Shell.quote(suffix));
  }

  void insertAfter(int position, String... more) {
    insertions.merge(position, " " + Shell.join(List.of(more)), String::concat);
  }

  /**
   * Writes the plan. If that fails nothing will run, and the ranks' folder is removed.
   *
   * @param arguments all that the shell was given, among which are the command's words
   */
  public void write(List<String> arguments, OutputStream out) throws IOException {
    String[] command = new String[words.size()];
    int argument = arguments.size() - 1;
    for (int i = words.size() - 1; i >= 0; i--, argument--) {
      while (!arguments.get(argument).equals(words.get(i))) {
        argument--;
      }
      command[i] =
          "\"${"
              + (argument + 1)
              + "}\""
              + suffixes.getOrDefault(i, "")
              + insertions.getOrDefault(i, "");
    }
    String rest =
        "\nrankline_additions=(\"%s=$ranks_folder\" %s)\nwords=(%s)\n"
            .formatted(Recorder.FOLDER, Shell.join(additions), String.join(" ", command));
    try {
      // Java names files in its locale's encoding, while what a site tells is read as UTF-8.
      out.write(
          ("ranks_folder=" + Shell.quote(folder.toString()))
              .getBytes(Charset.forName(System.getProperty("native.encoding"))));
      out.write(rest.getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      ScratchFolder.remove(folder);
      throw e;
    }
  }
}
