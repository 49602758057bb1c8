package org.rankline.cli.launch;

import java.io.Console;
import java.util.Optional;
import org.rankline.cli.terminal.Terminal;
import org.rankline.launch.connection.Prompter;

/** Asks at the terminal. Without one it says what was asked, and declines. */
public final class TerminalPrompter implements Prompter {
  private final Terminal terminal;

  public TerminalPrompter(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Optional<String> ask(String prompt, boolean secret) {
    Console console = System.console();
    if (console == null) {
      terminal.warn("there is no terminal to answer: " + prompt.strip());
      return Optional.empty();
    }
    terminal.err().print(prompt.stripTrailing() + " ");
    terminal.err().flush();
    return secret
        ? Optional.ofNullable(console.readPassword()).map(String::new)
        : Optional.ofNullable(console.readLine());
  }
}
