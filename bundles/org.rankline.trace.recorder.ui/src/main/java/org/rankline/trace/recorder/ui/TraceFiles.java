package org.rankline.trace.recorder.ui;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.ide.IDE;
import org.eclipse.ui.statushandlers.StatusManager;
import org.rankline.launch.ui.SavedFiles;
import org.rankline.launch.ui.widgets.UiThread;

/** Where traces go, and how they reach the editor. */
final class TraceFiles {
  static final String FOLDER = "traces";
  private static final String EDITOR = "org.rankline.trace.ui.editor";
  private static final DateTimeFormatter STAMP = DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss-SSS");

  private TraceFiles() {}

  /** The file for a run that starts now. Makes its folder, so that a wrong one costs no run. */
  static Path forRun(ILaunchConfiguration configuration, String program)
      throws CoreException, IOException {
    String named = TraceField.expand(TraceField.TRACE, configuration);
    Path base =
        project(configuration)
            .map(found -> found.getLocation().toPath())
            .orElseGet(SavedFiles::workspace);
    Path place = base.resolve(named.isEmpty() ? FOLDER : named);
    if (!named.matches("(?is).*\\.(rankline|clog2)")) {
      place = place.resolve(program + "-" + STAMP.format(LocalDateTime.now()) + ".rankline");
    }
    if (Files.isRegularFile(place.getParent())) {
      throw new IOException(
          place.getParent() + " is a file. For the trace, name a folder or a .rankline file.");
    }
    Files.createDirectories(place.getParent());
    return place;
  }

  /** The open project that holds the configuration or, failing that, its program. */
  static Optional<IProject> project(ILaunchConfiguration configuration) throws CoreException {
    IResource[] mapped = configuration.getMappedResources();
    return Stream.concat(
            Stream.ofNullable(configuration.getFile()),
            mapped == null ? Stream.empty() : Stream.of(mapped))
        .map(IResource::getProject)
        .filter(project -> project != null && project.isOpen())
        .findFirst();
  }

  /** Reports a recording in the Console, and opens it. */
  static void announce(Path trace, Consumer<String> console) {
    console.accept("The trace is " + trace);
    console.accept("The Analysis view tells who waited for whom.");
    open(trace);
  }

  /** Shows a new file in its project, if it has one, and in the editor. Not for the UI thread. */
  static void open(Path trace) {
    SavedFiles.refresh(trace);
    UiThread.later(() -> UiThread.page().ifPresent(page -> edit(page, trace)));
  }

  private static void edit(IWorkbenchPage page, Path trace) {
    try {
      IEditorPart[] before =
          Stream.of(page.getEditorReferences())
              .map(reference -> reference.getEditor(false))
              .toArray(IEditorPart[]::new);
      IEditorPart editor = IDE.openEditor(page, trace.toUri(), EDITOR, true);
      // An editor that was open already shows the run before this one.
      if (editor != null && Arrays.asList(before).contains(editor)) {
        page.closeEditor(editor, false);
        IDE.openEditor(page, trace.toUri(), EDITOR, true);
      }
    } catch (CoreException e) {
      StatusManager.getManager().handle(e.getStatus(), StatusManager.SHOW);
    }
  }
}
