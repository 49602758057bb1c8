package org.rankline.launch.ui;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;

/** What a launch configuration stores of a target. Each is kept as typed, and may be absent. */
public enum TargetField {
  DEFINITION("definition", "openmpi"),
  SSH_HOST("sshHost", ""),
  SSH_CONFIG("sshConfig", ""),
  HOSTS("hosts", ""),
  PER_HOST("perHost", ""),
  SETUP("setup", ""),
  ENVIRONMENT("environment", ""),
  DIRECTORY("directory", ""),
  PTP_CONFIGURATION("ptpConfiguration", "");

  static final String PREFIX = "org.rankline.launch.ui.";

  private final String key;
  private final String fallback;

  TargetField(String name, String fallback) {
    key = PREFIX + name;
    this.fallback = fallback;
  }

  /** The stored text, or the default. */
  public String read(ILaunchConfiguration configuration) throws CoreException {
    return configuration.getAttributes().getOrDefault(key, fallback).toString();
  }

  /** Leaves an unchanged value alone, so that looking at a configuration does not edit it. */
  public void write(ILaunchConfigurationWorkingCopy configuration, String value)
      throws CoreException {
    if (!value.lines().toList().equals(read(configuration).lines().toList())) {
      configuration.setAttribute(key, value);
      Targets.stamp(configuration);
    }
  }
}
