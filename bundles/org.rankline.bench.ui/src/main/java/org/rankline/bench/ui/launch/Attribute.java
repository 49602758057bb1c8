package org.rankline.bench.ui.launch;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.rankline.bench.run.BenchmarkRequest;
import org.rankline.bench.run.Pattern;
import org.rankline.bench.run.Settings;
import org.rankline.bench.run.Sizes;
import org.rankline.launch.job.Target;

/** What a launch configuration stores. Each value is kept as it was typed, and may be absent. */
enum Attribute {
  PATTERN("pattern", Settings.DEFAULT.pattern().id()),
  RANKS("ranks", Settings.DEFAULT.ranks()),
  SIZES("sizes", Settings.DEFAULT.sizes()),
  ITERATIONS("iterations", "auto"),
  CASES("cases", Settings.DEFAULT.cases()),
  TRANSPORT("transport", ""),
  JAVA("java", ""),
  MPI_JAR("mpiJar", ""),
  MPICC("mpicc", ""),
  RECORD("record", false),
  RESULT_FOLDER("resultFolder", "");

  private static final String PREFIX = "org.rankline.bench.ui.";
  private static final String VERSION_KEY = PREFIX + "version";
  private static final int VERSION = 1;

  private final String name;
  private final String fallback;

  Attribute(String name, Object fallback) {
    this.name = name;
    this.fallback = fallback.toString();
  }

  String read(ILaunchConfiguration configuration) throws CoreException {
    return configuration.getAttributes().getOrDefault(PREFIX + name, fallback).toString();
  }

  /** Leaves an unchanged value alone, so that looking at a configuration does not edit it. */
  void write(ILaunchConfigurationWorkingCopy configuration, String value) throws CoreException {
    if (!value.equals(read(configuration))) {
      configuration.setAttribute(PREFIX + name, value);
      configuration.setAttribute(
          VERSION_KEY, Math.max(VERSION, configuration.getAttribute(VERSION_KEY, VERSION)));
    }
  }

  static void writeDefaults(ILaunchConfigurationWorkingCopy configuration) {
    configuration.setAttribute(VERSION_KEY, VERSION);
    for (Attribute attribute : values()) {
      configuration.setAttribute(PREFIX + attribute.name, attribute.fallback);
    }
  }

  /** The settings, or an {@link IllegalArgumentException} with a message for the user. */
  static Settings settings(ILaunchConfiguration configuration) throws CoreException {
    if (configuration.getAttribute(VERSION_KEY, VERSION) > VERSION) {
      throw new IllegalArgumentException("This configuration needs a newer Rankline.");
    }
    return new Settings(
        Pattern.named(PATTERN.read(configuration)),
        number("Ranks", RANKS.read(configuration)),
        Sizes.parse(SIZES.read(configuration)),
        Settings.parseIterations(ITERATIONS.read(configuration)),
        number("Cases", CASES.read(configuration)));
  }

  /** The whole run on the given target. */
  static BenchmarkRequest request(ILaunchConfiguration configuration, Target target)
      throws CoreException {
    return new BenchmarkRequest(
        settings(configuration),
        target,
        TRANSPORT.read(configuration),
        JAVA.read(configuration).strip(),
        MPI_JAR.read(configuration).strip(),
        MPICC.read(configuration).strip());
  }

  private static int number(String label, String text) {
    if (!text.strip().matches("\\d{1,18}")) {
      throw new IllegalArgumentException(label + " must be a whole number, not \"" + text + "\".");
    }
    return (int) Math.min(Long.parseLong(text.strip()), Integer.MAX_VALUE);
  }
}
