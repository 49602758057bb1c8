package org.rankline.trace.ui.legend;

import java.util.List;
import java.util.Locale;
import org.eclipse.ui.IViewSite;
import org.rankline.core.AtomicFiles;
import org.rankline.trace.render.Look;
import org.rankline.trace.service.legend.LegendCsv;
import org.rankline.trace.service.legend.LegendLine;
import org.rankline.trace.service.legend.LegendProfile;
import org.rankline.trace.service.legend.LegendProfileFile;
import org.rankline.trace.ui.FileCommand;
import org.rankline.trace.ui.TraceSession;

/** Saves and applies legend profiles, and exports the figures, each in a job. */
final class LegendFiles {
  private static final String PROFILE = ".legend.json";

  private final LegendPanel panel;
  private final IViewSite site;

  LegendFiles(LegendPanel panel, IViewSite site) {
    this.panel = panel;
    this.site = site;
  }

  void saveProfile() {
    Look look = panel.session().look();
    command("Save Legend Profile")
        .save(PROFILE, (file, progress) -> LegendProfileFile.write(file, LegendProfile.of(look)));
  }

  void applyProfile() {
    TraceSession session = panel.session();
    FileCommand command = command("Apply Legend Profile");
    command.open(
        PROFILE,
        (file, progress) -> {
          LegendProfile profile = LegendProfileFile.read(file);
          return () -> {
            if (session.isOpen()) {
              Look look = session.look();
              session.setLook(profile.applyTo(look));
              command.say(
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
    List<LegendLine> lines = panel.table().lines();
    command("Export Legend as CSV")
        .save(".csv", (file, progress) -> AtomicFiles.writeString(file, LegendCsv.of(lines, look)));
  }

  private FileCommand command(String title) {
    return new FileCommand(site, panel.session(), title);
  }
}
