package org.rankline.ui;

import java.util.Map;

/** What the user has chosen for all of Rankline. */
public final class Preferences {
  private Preferences() {}

  /** The variables that plain code takes its folders and tools from. */
  public static Map<String, String> environment() {
    return System.getenv();
  }
}
