package org.rankline.ui.preferences;

import org.eclipse.core.runtime.preferences.AbstractPreferenceInitializer;
import org.eclipse.core.runtime.preferences.DefaultScope;
import org.eclipse.core.runtime.preferences.IEclipsePreferences;
import org.rankline.core.IndexCache;
import org.rankline.ui.Setting;

/** Starts with the cache that the command line would use, so that the two share their indexes. */
public final class Defaults extends AbstractPreferenceInitializer {
  @Override
  public void initializeDefaultPreferences() {
    IEclipsePreferences node = DefaultScope.INSTANCE.getNode(Setting.NODE);
    node.put(
        Setting.CACHE_FOLDER.key,
        IndexCache.of(System.getenv()).root().toAbsolutePath().toString());
    String limit = System.getenv().getOrDefault(IndexCache.LIMIT, "");
    node.put(Setting.CACHE_LIMIT.key, limit.isBlank() ? "" + IndexCache.DEFAULT_GIGABYTES : limit);
  }
}
