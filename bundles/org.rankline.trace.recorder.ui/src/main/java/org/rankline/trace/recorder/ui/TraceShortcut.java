package org.rankline.trace.recorder.ui;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationType;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.core.ILaunchManager;
import org.eclipse.debug.ui.DebugUITools;
import org.eclipse.debug.ui.ILaunchShortcut;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.viewers.ISelection;
import org.eclipse.jface.viewers.IStructuredSelection;
import org.eclipse.jface.viewers.LabelProvider;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.dialogs.ElementListSelectionDialog;
import org.rankline.launch.ui.config.TargetField;
import org.rankline.launch.ui.widgets.UiThread;

/** "Profile As > MPI Trace": launches a file's configuration, and makes one the first time. */
public final class TraceShortcut implements ILaunchShortcut {
  private static final String TITLE = "MPI Trace";

  @Override
  public void launch(ISelection selection, String mode) {
    if (selection instanceof IStructuredSelection chosen) {
      launch(Adapters.adapt(chosen.getFirstElement(), IResource.class), mode);
    }
  }

  @Override
  public void launch(IEditorPart editor, String mode) {
    launch(Adapters.adapt(editor.getEditorInput(), IResource.class), mode);
  }

  private static void launch(IResource resource, String mode) {
    if (!(resource instanceof IFile file)) {
      return;
    }
    Job.create(
            "Preparing to record " + file.getName(),
            (ICoreRunnable)
                monitor -> {
                  if (!ProgramTester.isProgram(file)) {
                    UiThread.ask(
                        shell -> {
                          MessageDialog.openError(
                              shell,
                              TITLE,
                              file.getName() + " is neither an executable nor a Python file.");
                          return Optional.empty();
                        });
                    return;
                  }
                  configuration(file)
                      .ifPresent(found -> UiThread.later(() -> DebugUITools.launch(found, mode)));
                })
        .schedule();
  }

  /** Empty if the user was asked which, and cancelled. */
  private static Optional<ILaunchConfiguration> configuration(IFile file) throws CoreException {
    ILaunchManager manager = DebugPlugin.getDefault().getLaunchManager();
    ILaunchConfigurationType type = manager.getLaunchConfigurationType(TraceField.PREFIX + "trace");
    String program = "${workspace_loc:" + file.getFullPath() + "}";
    List<ILaunchConfiguration> existing = new ArrayList<>();
    for (ILaunchConfiguration candidate : manager.getLaunchConfigurations(type)) {
      String named = TraceField.PROGRAM.read(candidate).strip();
      if (named.equals(program) || named.equals(file.getLocation().toOSString())) {
        existing.add(candidate);
      }
    }
    if (!existing.isEmpty()) {
      return existing.size() == 1
          ? Optional.of(existing.get(0))
          : UiThread.ask(shell -> choose(shell, existing));
    }
    ILaunchConfigurationWorkingCopy fresh =
        type.newInstance(null, manager.generateLaunchConfigurationName(file.getName()));
    TraceField.PROGRAM.write(fresh, program);
    TargetField.DIRECTORY.write(fresh, file.getLocation().removeLastSegments(1).toOSString());
    fresh.setMappedResources(new IResource[] {file});
    return Optional.of(fresh.doSave());
  }

  private static Optional<ILaunchConfiguration> choose(
      Shell shell, List<ILaunchConfiguration> configurations) {
    ElementListSelectionDialog dialog =
        new ElementListSelectionDialog(
            shell,
            LabelProvider.createTextProvider(
                element -> ((ILaunchConfiguration) element).getName()));
    dialog.setTitle(TITLE);
    dialog.setMessage("Choose the configuration to launch:");
    dialog.setElements(configurations.toArray());
    return dialog.open() == Window.OK
        ? Optional.of((ILaunchConfiguration) dialog.getFirstResult())
        : Optional.empty();
  }
}
