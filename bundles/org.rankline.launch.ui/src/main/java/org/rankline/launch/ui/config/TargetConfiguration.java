package org.rankline.launch.ui.config;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.rankline.launch.definition.request.Placement;
import org.rankline.launch.job.HandOver;
import org.rankline.launch.job.Target;
import org.rankline.launch.ui.ptp.PtpHandOver;

/** Reads and writes the target of a launch configuration. */
public final class TargetConfiguration {
  private static final String VALUES_PREFIX = TargetField.PREFIX + "values.";

  private TargetConfiguration() {}

  /** The target, or an {@link IllegalArgumentException} with a message for the user. No I/O. */
  public static Target read(
      ILaunchConfiguration configuration, int ranks, DefinitionCatalog catalog)
      throws CoreException {
    ConfigurationField.checkVersion(configuration, TargetField.PREFIX);
    String id = TargetField.DEFINITION.read(configuration);
    return new Target(
        catalog.get(id),
        values(configuration, id),
        new Placement(
            ranks,
            TargetField.HOSTS.read(configuration).strip(),
            perHost(TargetField.PER_HOST.read(configuration).strip())),
        TargetField.SSH_HOST.read(configuration).strip(),
        TargetField.SSH_CONFIG.read(configuration).strip(),
        lines(TargetField.SETUP.read(configuration)),
        environment(TargetField.ENVIRONMENT.read(configuration)),
        TargetField.DIRECTORY.read(configuration).strip());
  }

  /** Who submits in Rankline's place, or an {@link IllegalArgumentException} if they are gone. */
  public static Optional<HandOver> handOver(ILaunchConfiguration configuration)
      throws CoreException {
    String name = TargetField.PTP_CONFIGURATION.read(configuration);
    return name.isEmpty() ? Optional.empty() : Optional.of(PtpHandOver.to(name));
  }

  /** The attributes set for a definition. Each has its own, so trying another loses nothing. */
  public static Map<String, String> values(ILaunchConfiguration configuration, String definition)
      throws CoreException {
    return new TreeMap<>(configuration.getAttribute(VALUES_PREFIX + definition, Map.of()));
  }

  /** Stores the attributes set for a definition. */
  public static void setValues(
      ILaunchConfigurationWorkingCopy configuration, String definition, Map<String, String> values)
      throws CoreException {
    if (!values.equals(values(configuration, definition))) {
      configuration.setAttribute(
          VALUES_PREFIX + definition, values.isEmpty() ? null : new TreeMap<>(values));
      ConfigurationField.stamp(configuration, TargetField.PREFIX);
    }
  }

  private static int perHost(String text) {
    if (!text.matches("|0*[1-9]\\d{0,8}")) {
      throw new IllegalArgumentException(
          "Ranks per host must be a whole number from 1, not \"" + text + "\".");
    }
    return text.isEmpty() ? 0 : Integer.parseInt(text);
  }

  private static List<String> lines(String text) {
    return text.lines().filter(line -> !line.isBlank()).toList();
  }

  private static Map<String, String> environment(String text) {
    Map<String, String> variables = new LinkedHashMap<>();
    for (String line : lines(text)) {
      String[] parts = line.strip().replaceFirst("^export\\s+", "").split("\\s*=\\s*", 2);
      if (parts.length < 2 || !parts[0].matches("[A-Za-z_]\\w*")) {
        throw new IllegalArgumentException(
            "Each line of the environment must be NAME=value, not \"" + line.strip() + "\".");
      }
      variables.put(parts[0], parts[1]);
    }
    return variables;
  }
}
