package org.rankline.bench.ui.results;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.eclipse.core.runtime.jobs.Job;
import org.rankline.bench.Series;
import org.rankline.bench.SeriesFile;
import org.rankline.bench.compare.Comparison;
import org.rankline.bench.compare.Judgement;
import org.rankline.bench.file.SeriesFiles;
import org.rankline.bench.ui.results.History.Entry;
import org.rankline.core.Failures;
import org.rankline.launch.ui.widgets.UiThread;

/** The runs of one view: which is chosen, and the content of those in use. UI thread only. */
final class Runs {
  /** A run as far as it has been read or measured; it has no content before that. */
  record State(Optional<SeriesFile> content, String place, String problem) {
    static State saying(String place, String problem) {
      return new State(Optional.empty(), place, problem);
    }

    Optional<SeriesFile> measured() {
      return content.filter(file -> !file.series().isEmpty());
    }
  }

  private static final State NOTHING = State.saying("", "");

  private final Runnable changed;
  private final Map<Path, State> files = new HashMap<>();
  private State unsaved;
  private Path chosen;
  private int unsavedPart;

  Runs(Runnable changed) {
    this.changed = changed;
  }

  /** The chosen file; null stands for the run that has none. */
  Path chosen() {
    return chosen;
  }

  boolean hasUnsaved() {
    return unsaved != null;
  }

  String name() {
    return chosen == null ? Captions.CURRENT : Captions.name(chosen);
  }

  State state() {
    return chosen != null ? state(chosen) : unsaved != null ? unsaved : NOTHING;
  }

  void choose(Path file) {
    if (file != null && files.containsKey(file) && !files.get(file).problem().isEmpty()) {
      files.remove(file);
    }
    chosen = file;
    changed.run();
  }

  void choosePart(int part) {
    if (chosen == null) {
      unsavedPart = part;
    } else {
      History.change(chosen, entry -> entry.withPart(part));
    }
    changed.run();
  }

  void measuring(State state) {
    unsaved = state;
    changed.run();
  }

  void saved(Path file, SeriesFile content) {
    unsaved = null;
    files.put(file, loaded(file, content));
    choose(chosen == null ? file : chosen);
  }

  /** Reads the file anew. Text is there to be overlaid, so the run before it stays on the chart. */
  void open(Path named) {
    Path file = named.toAbsolutePath().normalize();
    Path before = chosen;
    read(
        file,
        content -> {
          History.add(file, content);
          if (content.result().isEmpty()) {
            History.change(file, entry -> entry.withTick(true));
            History.change(before, entry -> entry.withTick(true));
          }
        });
    choose(file);
  }

  /** Starts to read what is missing, and drops what is not in use. */
  Scene scene(List<Entry> entries, int pe, List<String> problems) {
    List<Entry> others =
        entries.stream().filter(e -> e.pinned() && !e.file().equals(chosen)).toList();
    List<Path> used = others.stream().map(Entry::file).toList();
    files.keySet().removeIf(file -> !file.equals(chosen) && !used.contains(file));
    int part = chosen == null ? unsavedPart : History.find(chosen).map(Entry::part).orElse(0);

    Optional<Shown> first = state().measured().map(content -> Shown.of(name(), content, part, pe));
    List<Shown> runs = new ArrayList<>(first.stream().toList());
    Optional<Judgement> judgement = Optional.empty();
    Optional<Scene.Compared> compared = Optional.empty();
    for (Entry entry : others) {
      State state = state(entry.file());
      problems.add(state.problem());
      if (state.measured().isEmpty()) {
        continue;
      }
      SeriesFile content = state.measured().get();
      Optional<Series> partner = Optional.empty();
      if (entry.baseline() && first.isPresent()) {
        Judgement whole =
            Judgement.of(content, first.get().content(), Comparison.DEFAULT_TOLERANCE);
        judgement = Optional.of(whole);
        partner = whole.baselineOf(first.get().aggregate());
      }
      int shownPart =
          partner
              .map(content.series()::indexOf)
              .or(() -> first.map(run -> match(run.series(), content, entry.part())))
              .orElse(entry.part());
      String name = Captions.name(entry.file()) + (entry.baseline() ? " (baseline)" : "");
      Shown other = Shown.of(name, content, shownPart, pe);
      if (partner.isPresent() && other.pe() == first.get().pe()) {
        Comparison comparison =
            Comparison.of(other.series(), first.get().series(), Comparison.DEFAULT_TOLERANCE);
        compared = Optional.of(new Scene.Compared(runs.size(), comparison));
        problems.addAll(comparison.notes());
      } else if (partner.isPresent()) {
        problems.add("Not compared: only one of this run and the baseline has PE " + pe + ".");
      } else if (entry.baseline() && first.isPresent()) {
        problems.add("Not compared: the baseline has no table that measures the same as this one.");
      }
      runs.add(other);
    }
    return new Scene(first, runs, compared, judgement);
  }

  /** A table that measures the same, or else the one that was last looked at. */
  private static int match(Series wanted, SeriesFile content, int last) {
    List<Series> all = content.series();
    return IntStream.concat(IntStream.of(last), IntStream.range(0, all.size()))
        .filter(i -> i >= 0 && i < all.size() && wanted.measure().matches(all.get(i).measure()))
        .findFirst()
        .orElse(last);
  }

  private State state(Path file) {
    if (!files.containsKey(file)) {
      read(file, content -> {});
    }
    return files.get(file);
  }

  private void read(Path file, Consumer<SeriesFile> whenRead) {
    String title = "Opening " + file.getFileName();
    State opening = State.saying(title + "...", "");
    files.put(file, opening);
    Job.create(
            title,
            monitor -> {
              State read = read(file);
              State state =
                  monitor.isCanceled() ? State.saying("", title + " was cancelled.") : read;
              UiThread.later(
                  () -> {
                    state.content().ifPresent(whenRead);
                    if (files.get(file) == opening) {
                      files.put(file, state);
                    }
                    changed.run();
                  });
            })
        .schedule();
  }

  private static State read(Path file) {
    try {
      return loaded(file, SeriesFiles.open(file));
    } catch (IOException | OutOfMemoryError e) {
      return State.saying("", Failures.describe(e));
    }
  }

  private static State loaded(Path file, SeriesFile content) {
    return new State(Optional.of(content), String.valueOf(file.getFileName()), "");
  }
}
