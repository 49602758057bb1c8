package org.rankline.core;

import java.nio.file.Path;
import java.util.Map;

/** Where Rankline keeps files for the user. */
public final class UserFolders {
  private UserFolders() {}

  /** What can be made again: {@code rankline} in {@code XDG_CACHE_HOME} or {@code ~/.cache}. */
  public static Path cache(Map<String, String> environment) {
    return folder(environment, "XDG_CACHE_HOME", ".cache");
  }

  /**
   * What outlasts a restart: {@code rankline} in {@code XDG_STATE_HOME} or {@code ~/.local/state}.
   */
  public static Path state(Map<String, String> environment) {
    return folder(environment, "XDG_STATE_HOME", ".local/state");
  }

  /** What the user has set up: {@code rankline} in {@code XDG_CONFIG_HOME} or {@code ~/.config}. */
  public static Path config(Map<String, String> environment) {
    return folder(environment, "XDG_CONFIG_HOME", ".config");
  }

  private static Path folder(Map<String, String> environment, String variable, String inHome) {
    String named = environment.getOrDefault(variable, "");
    return (named.isEmpty() ? home(environment).resolve(inHome) : Path.of(named))
        .resolve("rankline");
  }

  private static Path home(Map<String, String> environment) {
    String named = environment.getOrDefault("HOME", "");
    return Path.of(named.isEmpty() ? System.getProperty("user.home") : named);
  }
}
