package org.rankline.trace.ui.legend;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicReference;
import org.eclipse.core.runtime.Platform;
import org.eclipse.swt.widgets.Widget;
import org.rankline.core.Failures;
import org.rankline.trace.service.legend.LegendProfile;
import org.rankline.trace.service.legend.LegendProfileFile;
import org.rankline.trace.ui.TraceMemory;
import org.rankline.trace.ui.TraceSession;

/**
 * Remembers a session's look in the plug-in's state folder, and gives it to each trace that the
 * session loads.
 */
public final class LegendMemory {
  private final TraceSession session;

  private final URI location;
  private final AtomicReference<LegendProfile> unsaved = new AtomicReference<>();
  private LegendProfile profile = LegendProfile.EMPTY;

  /** What the user changed before the stored profile arrived; null once it has. */
  private LegendProfile early = LegendProfile.EMPTY;

  private LegendMemory(TraceSession session) {
    this.session = session;

    location = session.location();
  }

  /** Remembers until the owner is disposed. Call it before the session has a trace. */
  public static void attach(TraceSession session, Widget owner) {
    LegendMemory memory = new LegendMemory(session);
    session.listen(owner, memory::changed);
    TraceMemory.recall(owner, memory::read, memory::arrived);
  }

  private void arrived(LegendProfile stored) {
    LegendProfile changes = early;
    early = null;
    profile = stored;
    if (session.isOpen()) {
      session.setLook(changes.applyTo(stored.applyTo(session.look())));
    }
  }

  private void changed(TraceSession.Change change) {
    if (!session.isOpen()) {
      return;
    }
    if (change == TraceSession.Change.TRACE && !profile.isEmpty()) {
      // Listeners that came later are told of this look before they are told of its trace.
      session.setLook(profile.applyTo(session.look()));
    } else if (change == TraceSession.Change.LOOK && early != null) {
      early = early.updated(session.look());
    } else if (change == TraceSession.Change.LOOK) {
      LegendProfile updated = profile.updated(session.look());
      if (!updated.equals(profile)) {
        profile = updated;
        unsaved.set(updated);
        TraceMemory.inTurn(this::write);
      }
    }
  }

  private Path file() {
    return TraceMemory.folder("legends").resolve(TraceMemory.key(location) + ".legend.json");
  }

  private LegendProfile read() {
    Path file = file();
    try {
      return Files.exists(file) ? LegendProfileFile.read(file) : LegendProfile.EMPTY;
    } catch (IOException e) {
      TraceMemory.setAside(file, "The legend of " + location, e);
      return LegendProfile.EMPTY;
    }
  }

  private void write() {
    LegendProfile newest = unsaved.getAndSet(null);
    Path file = file();
    try {
      if (newest != null && newest.isEmpty()) {
        Files.deleteIfExists(file);
      } else if (newest != null) {
        Files.createDirectories(file.getParent());
        LegendProfileFile.write(file, newest);
      }
    } catch (IOException e) {
      Platform.getLog(LegendMemory.class)
          .warn("The legend of " + location + " cannot be remembered: " + Failures.describe(e));
    }
  }
}
