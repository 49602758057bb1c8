package org.rankline.cli.terminal;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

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
      return mistake.getMessage().replaceFirst("^Error: ", "");
    }
    String word = unknown.get(0);
    if (word.startsWith("-")) {
      String option = word.split("=")[0];
      Set<String> options = new TreeSet<>(line.getCommandSpec().optionsMap().keySet());
      return "There is no option " + option + "." + suggestion(option, options);
    }
    if (line.getParent() == null) {
      return "There is no command '%s'.%s"
          .formatted(word, suggestion(word, line.getSubcommands().keySet()));
    }
    return "'" + word + "' is one argument too many.";
  }

  private static String suggestion(String word, Collection<String> known) {
    List<String> near = Spelling.nearest(word, known);
    return near.isEmpty() ? "" : " Did you mean " + String.join(" or ", near) + "?";
  }
}
