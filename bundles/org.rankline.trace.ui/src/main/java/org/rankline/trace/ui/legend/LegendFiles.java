package org.rankline.trace.ui.legend;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Display;
import org.eclipse.ui.IViewSite;
import org.rankline.core.AtomicFiles;
import org.rankline.core.Failures;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.legend.LegendProfile;
import org.rankline.trace.render.legend.Line;
import org.rankline.trace.render.legend.ProfileCsv;
import org.rankline.trace.render.legend.ProfileFile;
import org.rankline.trace.ui.ExportFiles;
import org.rankline.trace.ui.TraceSession;

/** Saves and applies legend profiles, and exports the figures, each in a job. */
final class LegendFiles {
  private static final String PROFILE = ".legend.json";

  private final LegendPanel panel;
  private final IViewSite site;

  private interface Work {
    /** Returns what is left to do on the UI thread. */
    Runnable on(Path file) throws IOException;
  }

  LegendFiles(LegendPanel panel, IViewSite site) {
    this.panel = panel;
    this.site = site;
  }

  void saveProfile() {
    Look look = panel.session().look();
    withFile(
        "Save Legend Profile",
        SWT.SAVE,
        PROFILE,
        file -> {
          ProfileFile.write(file, LegendProfile.of(look));
          return () -> say("Saved " + file);
        });
  }

  void applyProfile() {
    TraceSession session = panel.session();
    withFile(
        "Apply Legend Profile",
        SWT.OPEN,
        PROFILE,
        file -> {
          LegendProfile profile = ProfileFile.read(file);
          return () -> {
            if (session.isOpen()) {
              Look look = session.look();
              session.setLook(profile.applyTo(look));
              say(
                  String.format(
                      Locale.ROOT,
                      "Applied %s to %,d of %,d categories",
                      file.getFileName(),
                      profile.matches(look),
                      look.categories().size()));
            }
          };
        });
  }

  void exportCsv() {
    Look look = panel.session().look();
    List<Line> lines = panel.table().lines();
    withFile(
        "Export Legend as CSV",
        SWT.SAVE,
        ".csv",
        file -> {
          AtomicFiles.writeString(file, ProfileCsv.of(lines, look));
          return () -> say("Saved " + file);
        });
  }

  private void say(String message) {
    site.getActionBars().getStatusLineManager().setMessage(message);
  }

  private void withFile(String title, int style, String extension, Work work) {
    URI trace = panel.session().location();
    Path chosen = ExportFiles.ask(site.getShell(), title, style, trace, extension);
    if (chosen == null) {
      return;
    }
    Display display = site.getShell().getDisplay();
    Job.create(
            title,
            monitor -> {
              Runnable rest = attempt(title, work, trace, chosen);
              if (!display.isDisposed()) {
                display.asyncExec(
                    () -> {
                      if (!panel.control().isDisposed()) {
                        rest.run();
                      }
                    });
              }
            })
        .schedule();
  }

  private Runnable attempt(String title, Work work, URI trace, Path file) {
    try {
      ExportFiles.spare(trace, file);
      return work.on(file);
    } catch (IOException e) {
      return () ->
          MessageDialog.openError(site.getShell(), title, Failures.describe(e).replace("&", "&&"));
    }
  }
}
