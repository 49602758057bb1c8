package org.rankline.bench.ui.launch;

import java.util.stream.Stream;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.rankline.bench.run.BenchmarkRequest;
import org.rankline.bench.run.Pattern;
import org.rankline.bench.run.Settings;
import org.rankline.bench.run.Sizes;
import org.rankline.launch.job.Target;
import org.rankline.launch.ui.config.ConfigurationField;

/** What a launch configuration stores. Each value is kept as it was typed, and may be absent. */
final class Attribute {
  static final String PREFIX = "org.rankline.bench.ui.";

  static final ConfigurationField PATTERN =
      new ConfigurationField(PREFIX, "pattern", Settings.DEFAULT.pattern().id());
  static final ConfigurationField RANKS =
      new ConfigurationField(PREFIX, "ranks", "" + Settings.DEFAULT.ranks());
  static final ConfigurationField SIZES =
      new ConfigurationField(PREFIX, "sizes", "" + Settings.DEFAULT.sizes());
  static final ConfigurationField ITERATIONS = new ConfigurationField(PREFIX, "iterations", "auto");
  static final ConfigurationField CASES =
      new ConfigurationField(PREFIX, "cases", "" + Settings.DEFAULT.cases());
  static final ConfigurationField TRANSPORT = new ConfigurationField(PREFIX, "transport", "");
  static final ConfigurationField JAVA = new ConfigurationField(PREFIX, "java", "");
  static final ConfigurationField MPI_JAR = new ConfigurationField(PREFIX, "mpiJar", "");
  static final ConfigurationField MPICC = new ConfigurationField(PREFIX, "mpicc", "");
  static final ConfigurationField RECORD = new ConfigurationField(PREFIX, "record", "false");
  static final ConfigurationField RESULT_FOLDER =
      new ConfigurationField(PREFIX, "resultFolder", "");

  private Attribute() {}

  static void writeDefaults(ILaunchConfigurationWorkingCopy configuration) {
    Stream.of(
            PATTERN,
            RANKS,
            SIZES,
            ITERATIONS,
            CASES,
            TRANSPORT,
            JAVA,
            MPI_JAR,
            MPICC,
            RECORD,
            RESULT_FOLDER)
        .forEach(field -> field.writeDefault(configuration));
  }

  /** The settings, or an {@link IllegalArgumentException} with a message for the user. */
  static Settings settings(ILaunchConfiguration configuration) throws CoreException {
    ConfigurationField.checkVersion(configuration, PREFIX);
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
