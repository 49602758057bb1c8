package org.rankline.trace.formats;

import java.io.File;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.rankline.trace.index.input.AddedFormat;
import org.rankline.trace.read.TraceFormat;

/** Finds the formats that jars offer as services, where there is no extension registry. */
final class Services {
  private static List<TraceFormat> found;

  private Services() {}

  static synchronized List<TraceFormat> ofThisProcess() {
    if (found == null) {
      found =
          find(
              System.getenv().getOrDefault("RANKLINE_FORMATS", ""),
              warning -> System.err.println("warning: " + warning));
    }
    return found;
  }

  /** Those on the class path and on this further one. A broken one is left out, with a warning. */
  static List<TraceFormat> find(String path, Consumer<String> warn) {
    BiConsumer<String, Throwable> log =
        (what, e) ->
            warn.accept(what + ": " + e + (e.getCause() == null ? "" : ": " + e.getCause()));
    Iterator<TraceFormat> services =
        ServiceLoader.load(TraceFormat.class, loader(path, warn)).iterator();
    List<TraceFormat> formats = new ArrayList<>();
    Set<String> faults = new HashSet<>();
    while (true) {
      try {
        if (!services.hasNext()) {
          return formats;
        }
        formats.add(new AddedFormat(services.next(), "", log));
      } catch (ServiceConfigurationError | LinkageError | RuntimeException e) {
        // ServiceLoader gets past a broken class, but may never get past a failure to read.
        if (!faults.add(e.toString()) && e.getCause() instanceof IOException) {
          return formats;
        }
        log.accept("a trace format is left out", e);
      }
    }
  }

  private static ClassLoader loader(String path, Consumer<String> warn) {
    List<URL> urls = new ArrayList<>();
    for (String entry : path.split(File.pathSeparator)) {
      File file = new File(entry);
      if (file.exists()) {
        try {
          urls.add(file.toURI().toURL());
        } catch (MalformedURLException e) {
          throw new IllegalStateException("every file has a URL", e);
        }
      } else if (!entry.isEmpty()) {
        warn.accept("RANKLINE_FORMATS names " + entry + ", which does not exist");
      }
    }
    return new URLClassLoader(urls.toArray(URL[]::new), Services.class.getClassLoader());
  }
}
