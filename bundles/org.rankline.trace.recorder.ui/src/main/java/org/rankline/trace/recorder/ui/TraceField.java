package org.rankline.trace.recorder.ui;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.variables.VariablesPlugin;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.rankline.launch.ui.config.ConfigurationField;

/** What a launch configuration stores. Each value is kept as it was typed, and may be absent. */
final class TraceField {
  static final String PREFIX = "org.rankline.trace.recorder.ui.";

  static final ConfigurationField PROGRAM = new ConfigurationField(PREFIX, "program", "");
  static final ConfigurationField ARGUMENTS = new ConfigurationField(PREFIX, "arguments", "");
  static final ConfigurationField RANKS = new ConfigurationField(PREFIX, "ranks", "2");
  static final ConfigurationField MPICC = new ConfigurationField(PREFIX, "mpicc", "");
  static final ConfigurationField TRACE = new ConfigurationField(PREFIX, "trace", "");
  static final ConfigurationField SAMPLES = new ConfigurationField(PREFIX, "samples", "true");

  private TraceField() {}

  /** With Eclipse's variables replaced, which may ask the user. */
  static String expand(ConfigurationField field, ILaunchConfiguration configuration)
      throws CoreException {
    return VariablesPlugin.getDefault()
        .getStringVariableManager()
        .performStringSubstitution(field.read(configuration).strip());
  }

  /** Throws an {@link IllegalArgumentException} with a message for the user. */
  static void check(ILaunchConfiguration configuration) throws CoreException {
    ConfigurationField.checkVersion(configuration, PREFIX);
    if (PROGRAM.read(configuration).isBlank()) {
      throw new IllegalArgumentException("Name the program to record.");
    }
    ranks(configuration);
  }

  static int ranks(ILaunchConfiguration configuration) throws CoreException {
    String text = RANKS.read(configuration).strip();
    if (!text.matches("0*[1-9]\\d{0,8}")) {
      throw new IllegalArgumentException(
          "Ranks must be a whole number from 1, not \"" + text + "\".");
    }
    return Integer.parseInt(text);
  }

  static boolean samples(ILaunchConfiguration configuration) throws CoreException {
    return !SAMPLES.read(configuration).equals("false");
  }

  /** What every rank runs. */
  static List<String> words(String program, String arguments) {
    List<String> words = new ArrayList<>();
    if (isPython(program)) {
      words.add("python3");
    }
    words.add(program);
    words.addAll(List.of(DebugPlugin.parseArguments(arguments)));
    return words;
  }

  static boolean isPython(String program) {
    return program.endsWith(".py");
  }
}
