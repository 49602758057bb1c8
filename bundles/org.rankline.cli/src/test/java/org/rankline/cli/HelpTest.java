package org.rankline.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.rankline.cli.terminal.Terminal;
import org.rankline.core.Progress;

/** Help, the version, and what a mistyped command line is told. */
class HelpTest {
  private static final Pattern WORD = Pattern.compile("'([^']*)'|\\S+");

  static Stream<String> commands() {
    return Commands.ALL.stream().map(Commands.Entry::name);
  }

  @ParameterizedTest
  @MethodSource("commands")
  void commandHasExamplesThatParse(String name) {
    CommandResult help = run(name, "--help");
    assertEquals(new CommandResult(0, help.out(), ""), run("help", name));
    for (String[] example : examples(help.out())) {
      assertEquals(name, example[0]);
    }
  }

  @Test
  void overviewListsEveryCommandUnderOneOfThreeQuestions() {
    String help = run("--help").out();
    assertEquals(3, help.lines().filter(line -> line.endsWith("?")).count(), help);
    commands().forEach(name -> assertTrue(help.contains("\n  " + name + " "), name));
    examples(help);
    assertEquals(new CommandResult(0, help, ""), run("help"));
    assertEquals(new CommandResult(2, "", help), run());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          analyse x               | Did you mean analyze?
          benhc                   | Did you mean bench?
          help rendr              | Did you mean render?
          --verison               | Did you mean --version?
          dump x --frmo 1         | Did you mean --from?
          info x -json            | Did you mean --json?
          bench -n 2 --ouput=r    | There is no option --ouput. Did you mean --output or --outlier-tolerance?
          render x -o x.png --crit | Did you mean --critical-path?
          zebra                   | There is no command 'zebra'.
          compare a b c           | is one argument too many.
          info x --zebra          | There is no option --zebra.
          """)
  void mistakeGetsOneLineAndAPointer(String words, String ending) {
    CommandResult said = run((Object[]) words.split(" "));
    List<String> lines = said.err().lines().toList();
    assertEquals(new CommandResult(2, "", said.err()), said);
    assertEquals(2, lines.size(), said.err());
    assertTrue(lines.get(0).endsWith(ending), said.err());
  }

  @Test
  void versionIsThatOfTheJar(@TempDir Path folder) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    manifest.getMainAttributes().putValue("Bundle-Version", "7.8.9.20300101");
    Path jar = folder.resolve("a b.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
      out.putNextEntry(new JarEntry("Main.class"));
    }
    URI entry = URI.create("jar:" + jar.toUri() + "!/Main.class");
    assertEquals("7.8.9.20300101", Version.of(entry.toURL()));
    assertTrue(run("--version").out().startsWith("rankline "));
  }

  /** Checks that the help fits 80 columns, and has examples, unwrapped, that the parser takes. */
  private static List<String[]> examples(String help) {
    help.lines().forEach(line -> assertTrue(line.length() <= 80, line));
    List<String> lines =
        help.split("\nExamples:\n")[1]
            .lines()
            .takeWhile(line -> !line.isEmpty())
            .filter(line -> !line.startsWith("  # "))
            .toList();
    assertFalse(lines.isEmpty(), help);
    lines.forEach(line -> assertTrue(line.startsWith("  rankline "), line));
    List<String[]> examples = lines.stream().map(HelpTest::arguments).toList();
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    Terminal terminal = new Terminal(nowhere, nowhere, Map.of(), Progress.NONE);
    for (String[] example : examples) {
      String[] words = Main.withHelpAsOption(example);
      assertTrue(Main.parser(terminal, words[0]).parseArgs(words).hasSubcommand());
    }
    return examples;
  }

  /** What a shell would pass to the command. */
  private static String[] arguments(String line) {
    return WORD.matcher(line.split(" [|>] ")[0])
        .results()
        .skip(1)
        .map(word -> word.group(1) == null ? word.group() : word.group(1))
        .toArray(String[]::new);
  }

  private static CommandResult run(Object... arguments) {
    return CommandResult.by(Map.of(), arguments);
  }
}
