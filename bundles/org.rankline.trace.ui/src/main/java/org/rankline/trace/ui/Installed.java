package org.rankline.trace.ui;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IConfigurationElement;
import org.eclipse.core.runtime.Platform;
import org.rankline.trace.read.TraceFormat;
import org.rankline.trace.service.local.LocalTraces;
import org.rankline.ui.Preferences;

/** The trace formats of this installation: ours, and those that plug-ins contribute. */
public final class Installed {
  private static final String POINT = "org.rankline.trace.ui.formats";

  /** Empty for a broken contribution, which is thus logged only once. */
  private static final Map<IConfigurationElement, Optional<TraceFormat>> CREATED = new HashMap<>();

  private Installed() {}

  /** Opens traces of all those formats, with the user's cache. */
  public static LocalTraces traces() {
    return new LocalTraces(Preferences.environment(), Installed::contributed);
  }

  private static synchronized List<TraceFormat> contributed() {
    List<TraceFormat> formats = new ArrayList<>();
    CREATED.keySet().removeIf(element -> !element.isValid());
    for (IConfigurationElement element :
        Platform.getExtensionRegistry().getConfigurationElementsFor(POINT)) {
      CREATED.computeIfAbsent(element, Installed::create).ifPresent(formats::add);
    }
    return formats;
  }

  private static Optional<TraceFormat> create(IConfigurationElement element) {
    String plugin = element.getContributor().getName();
    BiConsumer<String, Throwable> log =
        (what, e) -> Platform.getLog(Installed.class).error("Plug-in " + plugin + ": " + what, e);
    try {
      TraceFormat format = (TraceFormat) element.createExecutableExtension("class");
      String version = Platform.getBundle(plugin).getVersion().toString();
      return Optional.of(LocalTraces.guarded(format, version, log));
    } catch (CoreException | RuntimeException | LinkageError e) {
      log.accept("the trace format " + element.getAttribute("class") + " is left out", e);
      return Optional.empty();
    }
  }
}
