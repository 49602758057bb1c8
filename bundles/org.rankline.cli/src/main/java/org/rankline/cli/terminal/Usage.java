package org.rankline.cli.terminal;

import java.util.List;
import org.rankline.core.Failures;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Bad usage: how a command refuses it, and how it is explained. */
public final class Usage {
  public static final int STATUS = 2;

  private Usage() {}

  /** Refuses the command line unless the condition holds. */
  public static void require(CommandSpec command, boolean holds, String otherwise) {
    if (!holds) {
      throw new ParameterException(command.commandLine(), otherwise);
    }
  }

  /** Says what is wrong, and where the help is. */
  public static int explain(ParameterException mistake, Terminal terminal) {
    CommandLine line = mistake.getCommandLine();
    String name = line.getCommandSpec().qualifiedName();
    terminal.say(name + ": " + cause(mistake, line));
    terminal.say("Try '" + name + " --help'.");
    return STATUS;
  }

  /** An unknown word comes first, since it is often why something else seems to be missing. */
  private static String cause(ParameterException mistake, CommandLine line) {
    List<String> unknown = line.getUnmatchedArguments();
    if (unknown.isEmpty()) {
      return Failures.describe(mistake).replaceFirst("^Error: ", "");
    }
    String word = unknown.get(0);
    if (word.startsWith("-")) {
      String option = word.split("=")[0];
      return "There is no option " + option + "." + suggestion(line, option);
    }
    if (line.getParent() == null) {
      return "There is no command '%s'.%s".formatted(word, suggestion(line, word));
    }
    return "'" + word + "' is one argument too many.";
  }

  /** Picocli gives the options that begin alike, or the commands with the likeliest first. */
  private static String suggestion(CommandLine line, String word) {
    List<String> near =
        new UnmatchedArgumentException(line, List.of(word))
            .getSuggestions().stream()
                .filter(name -> name.regionMatches(true, 0, word, 0, 1))
                .toList();
    if (near.isEmpty()) {
      return "";
    }
    List<String> begun = near.stream().filter(name -> name.startsWith(word)).toList();
    List<String> meant =
        !begun.isEmpty() ? begun : word.startsWith("-") ? near : near.subList(0, 1);
    return " Did you mean " + String.join(" or ", meant) + "?";
  }
}
