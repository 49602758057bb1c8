package org.rankline.launch.job;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.rankline.launch.connection.Shell;
import org.rankline.launch.definition.step.Step;

/** Pieces of shell script. */
final class Scripts {
  private static final Pattern NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

  private Scripts() {}

  static String resource(String name) throws IOException {
    try (InputStream in = Scripts.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  static String exports(Map<String, String> environment) throws IOException {
    StringBuilder script = new StringBuilder();
    for (Map.Entry<String, String> variable : new TreeMap<>(environment).entrySet()) {
      if (!NAME.matcher(variable.getKey()).matches()) {
        throw new IOException(
            "'"
                + variable.getKey()
                + "' cannot name an environment variable: use letters, digits and _, and no digit first");
      }
      script.append("export " + variable.getKey() + "=" + Shell.quote(variable.getValue()) + "\n");
    }
    return script.toString();
  }

  /** Changes folder or exits. A leading {@code ~} is the home folder; all else is text. */
  static String cd(String directory) {
    if (directory.isEmpty()) {
      return "";
    }
    boolean atHome = directory.equals("~") || directory.startsWith("~/");
    String word =
        atHome ? "\"$HOME\"" + Shell.quote(directory.substring(1)) : Shell.quote(directory);
    return "cd -- " + word + " || exit\n";
  }

  /** Replaces the shell by a definition's command. */
  static String exec(Step step) throws IOException {
    String input =
        step.input().isEmpty()
            ? ""
            : "printf '%s\\n' " + Shell.quote(step.input().stripTrailing()) + " | ";
    return cd(step.directory())
        + exports(step.environment())
        + input
        + "exec "
        + Shell.join(step.words())
        + "\n";
  }

  /** Runs a script after the target's set-up lines, and with its environment. */
  static String prepared(Target target, String script) throws IOException {
    String rest = exports(target.environment()) + script;
    List<String> lines = target.setup().stream().flatMap(String::lines).toList();
    if (lines.isEmpty()) {
      return rest;
    }
    // The user's lines are written for bash ("source", "module"). They get it where there is one.
    String whole = "set -- " + Shell.join(lines) + "\n" + resource("setup.sh") + rest;
    return "script="
        + Shell.quote(whole)
        + "\nexec \"$(command -v bash || echo /bin/sh)\" -c \"$script\"\n";
  }
}
