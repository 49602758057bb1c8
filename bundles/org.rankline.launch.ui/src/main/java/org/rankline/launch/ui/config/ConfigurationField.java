package org.rankline.launch.ui.config;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;

/**
 * A text that a launch configuration stores. It is kept as it was typed, and may be absent.
 *
 * @param prefix begins the keys of all fields that share a version
 */
public record ConfigurationField(String prefix, String name, String fallback) {
  private static final String VERSION_NAME = "version";
  private static final int VERSION = 1;

  /** The stored text, or the default. */
  public String read(ILaunchConfiguration configuration) throws CoreException {
    return configuration.getAttributes().getOrDefault(prefix + name, fallback).toString();
  }

  /** Leaves an unchanged value alone, so that looking at a configuration does not edit it. */
  public void write(ILaunchConfigurationWorkingCopy configuration, String value)
      throws CoreException {
    if (!value.lines().toList().equals(read(configuration).lines().toList())) {
      configuration.setAttribute(prefix + name, value);
      stamp(configuration, prefix);
    }
  }

  /** Stores the default, so that a later release with another one does not change the launch. */
  public void writeDefault(ILaunchConfigurationWorkingCopy configuration) {
    configuration.setAttribute(prefix + VERSION_NAME, VERSION);
    configuration.setAttribute(prefix + name, fallback);
  }

  /** Throws an {@link IllegalArgumentException} if a later release wrote these fields. */
  public static void checkVersion(ILaunchConfiguration configuration, String prefix)
      throws CoreException {
    if (configuration.getAttribute(prefix + VERSION_NAME, VERSION) > VERSION) {
      throw new IllegalArgumentException("This configuration needs a newer Rankline.");
    }
  }

  static void stamp(ILaunchConfigurationWorkingCopy configuration, String prefix)
      throws CoreException {
    String key = prefix + VERSION_NAME;
    configuration.setAttribute(key, Math.max(VERSION, configuration.getAttribute(key, VERSION)));
  }
}
