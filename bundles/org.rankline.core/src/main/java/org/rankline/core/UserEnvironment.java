package org.rankline.core;

import java.util.HashMap;
import java.util.Map;

/** The environment that the user started Rankline with, and that their jobs are to get. */
public final class UserEnvironment {
  private static final String PREFIX = "rankline.environment.";

  private UserEnvironment() {}

  /**
   * This process's variables, but for those that the launcher set for Java alone, such as a locale
   * that can name every file. It leaves the user's value of each in a property, empty for none.
   */
  public static Map<String, String> variables() {
    Map<String, String> variables = new HashMap<>(System.getenv());
    for (String property : System.getProperties().stringPropertyNames()) {
      if (property.startsWith(PREFIX)) {
        String value = System.getProperty(property);
        variables.compute(
            property.substring(PREFIX.length()), (name, ours) -> value.isEmpty() ? null : value);
      }
    }
    return variables;
  }
}
