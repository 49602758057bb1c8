package org.rankline.bench.ui.results;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.osgi.service.prefs.BackingStoreException;
import org.osgi.service.prefs.Preferences;
import org.rankline.bench.SeriesFile;
import org.rankline.launch.ui.SavedFiles;

/** The files that were measured or opened, newest first, kept in the workspace's preferences. */
final class History {
  private static final int KEPT = 200;

  /**
   * What is known of a file without reading it.
   *
   * @param part which of its reports or tables is shown
   */
  record Entry(
      Path file, String origin, String warnings, int part, boolean ticked, boolean baseline) {
    Entry withPart(int index) {
      return new Entry(file, origin, warnings, index, ticked, baseline);
    }

    Entry withTick(boolean on) {
      return new Entry(file, origin, warnings, part, on, baseline);
    }

    Entry withBaseline(boolean on) {
      return new Entry(file, origin, warnings, part, ticked, on);
    }

    boolean pinned() {
      return ticked || baseline;
    }
  }

  private History() {}

  static synchronized List<Entry> entries() {
    Preferences node = node();
    List<Entry> entries = new ArrayList<>();
    for (int i = 0; i < node.getInt("count", 0); i++) {
      entries.add(
          new Entry(
              SavedFiles.workspace().resolve(node.get(i + ".file", "")),
              node.get(i + ".origin", ""),
              node.get(i + ".warnings", ""),
              node.getInt(i + ".part", 0),
              node.getBoolean(i + ".ticked", false),
              node.getBoolean(i + ".baseline", false)));
    }
    return entries;
  }

  static Optional<Entry> find(Path file) {
    return entries().stream().filter(entry -> entry.file().equals(file)).findFirst();
  }

  /** A file that is known already keeps its place and its marks. */
  static synchronized void add(Path file, SeriesFile content) {
    String origin = Captions.origin(content);
    String warnings = String.join("\n", content.notes());
    if (find(file).isPresent()) {
      change(file, e -> new Entry(file, origin, warnings, e.part(), e.ticked(), e.baseline()));
      return;
    }
    List<Entry> entries = entries();
    entries.add(0, new Entry(file, origin, warnings, 0, false, false));
    entries.subList(Math.min(KEPT, entries.size()), entries.size()).removeIf(e -> !e.pinned());
    store(entries);
  }

  static synchronized void change(Path file, UnaryOperator<Entry> change) {
    store(entries().stream().map(e -> e.file().equals(file) ? change.apply(e) : e).toList());
  }

  /** Makes the file the only baseline or, if it is that already, leaves none. */
  static synchronized void toggleBaseline(Path file) {
    store(
        entries().stream()
            .map(e -> e.withBaseline(e.file().equals(file) && !e.baseline()))
            .toList());
  }

  static synchronized void remove(Path file) {
    store(entries().stream().filter(entry -> !entry.file().equals(file)).toList());
  }

  private static void store(List<Entry> entries) {
    Preferences node = node();
    for (int i = entries.size(); i < node.getInt("count", 0); i++) {
      for (String key : List.of("file", "origin", "warnings", "part", "ticked", "baseline")) {
        node.remove(i + "." + key);
      }
    }
    for (int i = 0; i < entries.size(); i++) {
      Entry entry = entries.get(i);
      Path file = entry.file();
      node.put(
          i + ".file",
          ""
              + (file.startsWith(SavedFiles.workspace())
                  ? SavedFiles.workspace().relativize(file)
                  : file));
      node.put(i + ".origin", entry.origin());
      node.put(i + ".warnings", entry.warnings());
      node.putInt(i + ".part", entry.part());
      node.putBoolean(i + ".ticked", entry.ticked());
      node.putBoolean(i + ".baseline", entry.baseline());
    }
    node.putInt("count", entries.size());
    Job flush =
        Job.create(
            "Saving the history of runs",
            monitor -> {
              try {
                node.flush();
                return Status.OK_STATUS;
              } catch (BackingStoreException e) {
                return Status.error("The history of runs could not be saved.", e);
              }
            });
    flush.setSystem(true);
    flush.schedule();
  }

  private static Preferences node() {
    return InstanceScope.INSTANCE.getNode("org.rankline.bench.ui.history");
  }
}
