package org.rankline.trace.recorder.ui;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.variables.VariablesPlugin;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;

/** What a launch configuration stores. Each value is kept as it was typed, and may be absent. */
enum TraceField {
  PROGRAM("program", ""),
  ARGUMENTS("arguments", ""),
  RANKS("ranks", "2"),
  MPICC("mpicc", ""),
  TRACE("trace", "");

  static final String PREFIX = "org.rankline.trace.recorder.ui.";
  private static final String VERSION_KEY = PREFIX + "version";
  private static final int VERSION = 1;

  private final String key;
  private final String fallback;

  TraceField(String name, String fallback) {
    key = PREFIX + name;
    this.fallback = fallback;
  }

  String read(ILaunchConfiguration configuration) throws CoreException {
    return configuration.getAttributes().getOrDefault(key, fallback).toString();
  }

  /** With Eclipse's variables replaced, which may ask the user. */
  String expand(ILaunchConfiguration configuration) throws CoreException {
    return VariablesPlugin.getDefault()
        .getStringVariableManager()
        .performStringSubstitution(read(configuration).strip());
  }

  /** Leaves an unchanged value alone, so that looking at a configuration does not edit it. */
  void write(ILaunchConfigurationWorkingCopy configuration, String value) throws CoreException {
    if (!value.equals(read(configuration))) {
      configuration.setAttribute(key, value);
      configuration.setAttribute(
          VERSION_KEY, Math.max(VERSION, configuration.getAttribute(VERSION_KEY, VERSION)));
    }
  }

  /** Throws an {@link IllegalArgumentException} with a message for the user. */
  static void check(ILaunchConfiguration configuration) throws CoreException {
    if (configuration.getAttribute(VERSION_KEY, VERSION) > VERSION) {
      throw new IllegalArgumentException("This configuration needs a newer Rankline.");
    }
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
