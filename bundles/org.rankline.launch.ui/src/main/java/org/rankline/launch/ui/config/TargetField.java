package org.rankline.launch.ui.config;

/** What a launch configuration stores of a target. Each is kept as typed, and may be absent. */
public final class TargetField {
  public static final String PREFIX = "org.rankline.launch.ui.";

  public static final ConfigurationField DEFINITION =
      new ConfigurationField(PREFIX, "definition", "openmpi");
  public static final ConfigurationField SSH_HOST = new ConfigurationField(PREFIX, "sshHost", "");
  public static final ConfigurationField SSH_CONFIG =
      new ConfigurationField(PREFIX, "sshConfig", "");
  public static final ConfigurationField HOSTS = new ConfigurationField(PREFIX, "hosts", "");
  public static final ConfigurationField PER_HOST = new ConfigurationField(PREFIX, "perHost", "");
  public static final ConfigurationField SETUP = new ConfigurationField(PREFIX, "setup", "");
  public static final ConfigurationField ENVIRONMENT =
      new ConfigurationField(PREFIX, "environment", "");
  public static final ConfigurationField DIRECTORY =
      new ConfigurationField(PREFIX, "directory", "");
  public static final ConfigurationField PTP_CONFIGURATION =
      new ConfigurationField(PREFIX, "ptpConfiguration", "");

  private TargetField() {}
}
