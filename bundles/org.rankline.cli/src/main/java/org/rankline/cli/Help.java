package org.rankline.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.UsageMessageSpec;

/** The layout of {@code --help}. */
final class Help {
  private static final int LONGEST_OPTION = 21;

  private Help() {}

  /** Prints the help of the program or of one command. */
  static void print(CommandLine line, PrintWriter out) {
    UsageMessageSpec usage = line.getCommandSpec().usageMessage();
    usage
        .sortOptions(false)
        .longOptionsMaxWidth(LONGEST_OPTION)
        .descriptionHeading("%n")
        .parameterListHeading("%n")
        .optionListHeading("%nOptions:%n")
        .footerHeading("%nExamples:%n");
    if (line.getParent() == null) {
      usage.commandListHeading("");
      usage.sectionMap().put(UsageMessageSpec.SECTION_KEY_COMMAND_LIST, help -> commands(line));
      List<String> sections = new ArrayList<>(usage.sectionKeys());
      sections.remove(UsageMessageSpec.SECTION_KEY_COMMAND_LIST);
      sections.add(
          sections.indexOf(UsageMessageSpec.SECTION_KEY_DESCRIPTION) + 1,
          UsageMessageSpec.SECTION_KEY_COMMAND_LIST);
      usage.sectionKeys(sections);
    }
    line.usage(out, CommandLine.Help.Ansi.OFF);
  }

  /** The first line of each command's description, under its question. */
  private static String commands(CommandLine line) {
    StringBuilder text = new StringBuilder();
    String question = "";
    for (Commands.Entry entry : Commands.ALL) {
      if (!entry.question().equals(question)) {
        question = entry.question();
        text.append("%n%s%n".formatted(question));
      }
      CommandLine command = line.getSubcommands().get(entry.name());
      String summary = command.getCommandSpec().usageMessage().description()[0];
      text.append("  %-9s %s%n".formatted(entry.name(), summary));
    }
    return text.toString();
  }
}
