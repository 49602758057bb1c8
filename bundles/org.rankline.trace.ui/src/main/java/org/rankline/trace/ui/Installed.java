package org.rankline.trace.ui;

import org.rankline.trace.formats.Formats;
import org.rankline.trace.index.Traces;
import org.rankline.ui.Preferences;

/** The trace formats of this installation. */
public final class Installed {
  private Installed() {}

  /** Opens traces of all those formats, with the user's cache. */
  public static Traces traces() {
    return new Traces(Formats.all(), Preferences.environment());
  }
}
