package org.rankline.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.rankline.cli.terminal.Terminal;
import org.rankline.core.Progress;

/** What a run of the command gave, and the ways to run it. */
public record CommandResult(int status, String out, String err) {
  /** Runs the command in this process. */
  public static CommandResult by(Map<String, String> environment, Object... arguments) {
    return by(new StringWriter(), Progress.NONE, environment, arguments);
  }

  public static CommandResult by(
      Writer out, Progress progress, Map<String, String> environment, Object... arguments) {
    StringWriter err = new StringWriter();
    Terminal terminal =
        new Terminal(new PrintWriter(out), new PrintWriter(err), environment, progress);
    int status =
        Main.run(terminal, Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
    return new CommandResult(status, out.toString(), err.toString());
  }

  /** The command in a process of its own, which has streams and takes signals. */
  public static ProcessBuilder process(Object... arguments) {
    List<String> words = new ArrayList<>();
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    words.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    words.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    Stream.of(arguments).map(String::valueOf).forEach(words::add);
    return new ProcessBuilder(words);
  }

  /** An environment with nothing but a folder for indexes. */
  public static Map<String, String> cacheIn(Path folder) {
    return Map.of("RANKLINE_CACHE", folder.resolve("cache").toString());
  }
}
