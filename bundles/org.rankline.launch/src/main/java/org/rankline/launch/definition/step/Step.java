package org.rankline.launch.definition.step;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One command to run on the target, with the means to read what it prints. */
public final class Step {
  /** Interprets a finished command. */
  public interface Reader {
    ParsedOutput read(int status, String out, String err);
  }

  private final List<String> words;
  private final String directory;
  private final Map<String, String> environment;
  private final String input;
  private final Reader reader;

  public Step(
      List<String> words,
      String directory,
      Map<String, String> environment,
      String input,
      Reader reader) {
    this.words = List.copyOf(words);
    this.directory = directory;
    this.environment = Collections.unmodifiableMap(new TreeMap<>(environment));
    this.input = input;
    this.reader = reader;
  }

  /** The program and its arguments, unquoted. */
  public List<String> words() {
    return words;
  }

  /** The working folder, or empty for the start folder. */
  public String directory() {
    return directory;
  }

  /** Variables to add to the inherited ones. */
  public Map<String, String> environment() {
    return environment;
  }

  /** The text for standard input, or empty. */
  public String input() {
    return input;
  }

  /**
   * Runs the parsers. What a start-up command finds, such as queues, goes into the control that
   * made this step.
   */
  public ParsedOutput read(int status, String out, String err) {
    return reader.read(status, out, err);
  }
}
