package org.rankline.trace.ui.navigation;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.core.runtime.Platform;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.rankline.core.Failures;
import org.rankline.trace.service.TraceSnapshot;
import org.rankline.trace.service.navigation.Bookmark;
import org.rankline.trace.service.navigation.Places;
import org.rankline.trace.service.navigation.SavedView;
import org.rankline.trace.service.view.RowArrangement;
import org.rankline.trace.ui.TraceMemory;
import org.rankline.trace.ui.TraceSession;

/** Remembers a session's view and bookmarks, and gives the view to each trace that it loads. */
final class PlaceMemory {
  private static final int SAVE_DELAY_MILLIS = 2000;

  /** Editors of one trace share its bookmarks, so that none writes over another's. */
  private static final List<PlaceMemory> OPEN = new ArrayList<>();

  private final TraceSession session;
  private final Control owner;
  private final URI location;
  private final String key;
  private final Runnable marksChanged;
  private final Runnable viewRestored;
  private final Runnable saver = this::save;
  private List<Bookmark> bookmarks = List.of();

  /** What the user last chose; a trace that is still being indexed may show less. */
  private SavedView wanted = SavedView.DEFAULT;

  private SavedView shown;
  private TraceSnapshot trace;
  private boolean restoring;

  /** What the file holds; null until it has been read. */
  private Places saved;

  PlaceMemory(TraceSession session, Control owner, Runnable marksChanged, Runnable viewRestored) {
    this.session = session;
    this.owner = owner;
    this.marksChanged = marksChanged;
    this.viewRestored = viewRestored;
    location = session.location();
    key = TraceMemory.key(location);
    Display display = owner.getDisplay();
    OPEN.add(this);
    session.listen(owner, change -> changed());
    owner.addDisposeListener(
        event -> {
          OPEN.remove(this);
          display.timerExec(-1, saver);
          save();
        });
    TraceMemory.recall(owner, this::read, this::arrived);
  }

  /** In the order of time. */
  List<Bookmark> bookmarks() {
    return bookmarks;
  }

  /** Takes one bookmark away and adds another; either may be null. */
  void replace(Bookmark former, Bookmark added) {
    for (PlaceMemory memory : OPEN) {
      if (memory.key.equals(key)) {
        memory.setBookmarks(
            memory.bookmarks.stream().filter(mark -> !mark.equals(former)),
            Stream.ofNullable(added));
      }
    }
    save();
  }

  private void setBookmarks(Stream<Bookmark> some, Stream<Bookmark> more) {
    bookmarks = Stream.concat(some, more).distinct().sorted(Bookmark.ORDER).toList();
    marksChanged.run();
  }

  private void arrived(Places stored) {
    saved = stored;
    setBookmarks(bookmarks.stream(), stored.bookmarks().stream());
    if (wanted.equals(SavedView.DEFAULT)) {
      wanted = stored.view();
      restore();
    }
  }

  private void changed() {
    if (trace != session.trace()) {
      trace = session.trace();
      restore();
    } else if (session.isOpen() && !restoring && !current().equals(shown)) {
      shown = current();
      wanted = shown;
      owner.getDisplay().timerExec(SAVE_DELAY_MILLIS, saver);
    }
  }

  private SavedView current() {
    RowArrangement rows = session.analyst().spotlight().lastingArrangement();
    return SavedView.of(session.view(), session.bounds(), rows.toText());
  }

  private void restore() {
    if (session.isOpen()) {
      restoring = true;
      session.setArrangement(RowArrangement.parse(wanted.rows()));
      session.changeView(view -> wanted.applyTo(view, session.bounds()));
      restoring = false;
      shown = current();
      viewRestored.run();
    }
  }

  /** Whether the view is changing for a new trace or from memory, and not at the user's wish. */
  boolean isRestoring() {
    return restoring;
  }

  private Path file() {
    return TraceMemory.folder("places").resolve(key + ".places.json");
  }

  private Places read() {
    try {
      return Files.exists(file()) ? Places.read(file()) : Places.NONE;
    } catch (IOException e) {
      TraceMemory.setAside(file(), "The view and bookmarks of " + location, e);
      return Places.NONE;
    }
  }

  private void save() {
    Places places = new Places(wanted, bookmarks);
    if (saved != null && !places.equals(saved)) {
      saved = places;
      TraceMemory.inTurn(() -> write(places));
    }
  }

  private void write(Places places) {
    try {
      Files.createDirectories(file().getParent());
      places.write(file());
    } catch (IOException e) {
      Platform.getLog(PlaceMemory.class)
          .error(
              "The view and bookmarks of "
                  + location
                  + " cannot be remembered: "
                  + Failures.describe(e));
    }
  }
}
