package org.rankline.launch.ui;

/** What a launch configuration stores of a target. Each is kept as typed, and may be absent. */
public final class TargetField {
  static final String PREFIX = "org.rankline.launch.ui.";

  public static final Field DEFINITION = new Field(PREFIX, "definition", "openmpi");
  public static final Field SSH_HOST = new Field(PREFIX, "sshHost", "");
  public static final Field SSH_CONFIG = new Field(PREFIX, "sshConfig", "");
  public static final Field HOSTS = new Field(PREFIX, "hosts", "");
  public static final Field PER_HOST = new Field(PREFIX, "perHost", "");
  public static final Field SETUP = new Field(PREFIX, "setup", "");
  public static final Field ENVIRONMENT = new Field(PREFIX, "environment", "");
  public static final Field DIRECTORY = new Field(PREFIX, "directory", "");
  public static final Field PTP_CONFIGURATION = new Field(PREFIX, "ptpConfiguration", "");

  private TargetField() {}
}
