package org.rankline.core;

import java.nio.file.Path;
import java.util.Map;

/** Where Rankline keeps files for the user. */
public final class UserFolders {
  private UserFolders() {}

  /** What can be made again: {@code rankline} in {@code XDG_CACHE_HOME} or {@code ~/.cache}. */
  public static Path cache(Map<String, String> environment) {
    String named = environment.getOrDefault("XDG_CACHE_HOME", "");
    Path base = named.isEmpty() ? home(environment).resolve(".cache") : Path.of(named);
    return base.resolve("rankline");
  }

  /**
   * What outlasts a restart: {@code rankline} in {@code XDG_STATE_HOME} or {@code ~/.local/state}.
   */
  public static Path state(Map<String, String> environment) {
    String named = environment.getOrDefault("XDG_STATE_HOME", "");
    Path base = named.isEmpty() ? home(environment).resolve(".local/state") : Path.of(named);
    return base.resolve("rankline");
  }

  private static Path home(Map<String, String> environment) {
    String named = environment.getOrDefault("HOME", "");
    return Path.of(named.isEmpty() ? System.getProperty("user.home") : named);
  }
}
