package org.rankline.trace.recorder.ui;

import java.util.function.Supplier;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.DirectoryDialog;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Group;
import org.jspecify.annotations.Nullable;
import org.rankline.launch.ui.tabs.IconTab;
import org.rankline.launch.ui.widgets.TabControls;

/** What to run, and where its trace goes. */
final class ProgramTab extends IconTab {
  private @Nullable Button samples;

  ProgramTab() {
    super("Program", "record");
  }

  @Override
  public void createControl(Composite parent) {
    Composite page = TabControls.page(parent, 1);
    Supplier<String> file = () -> new FileDialog(getShell(), SWT.OPEN).open();
    Group run = TabControls.group(page, "What every rank runs", 3);
    path(run, TraceField.PROGRAM, "Pro&gram:", "An executable or a .py file, on the target", file);
    ((GridData) line(run, TraceField.ARGUMENTS, "&Arguments:", "").getLayoutData()).horizontalSpan =
        2;
    GridDataFactory.swtDefaults()
        .span(2, 1)
        .hint(110, SWT.DEFAULT)
        .applyTo(line(run, TraceField.RANKS, "Ran&ks:", ""));

    Group recording = TabControls.group(page, "Recording (optional)", 3);
    path(
        recording,
        TraceField.TRACE,
        "&Trace:",
        "Folder or .rankline; else " + TraceFiles.FOLDER + "/ in the project or workspace",
        () -> new DirectoryDialog(getShell()).open());
    path(
        recording,
        TraceField.MPICC,
        "&mpicc:",
        "That of the program's MPI; found on the target",
        file);
    samples = new Button(recording, SWT.CHECK);
    samples.setText("Sample the t&hreads, to see the functions between MPI calls");
    samples.addListener(SWT.Selection, event -> edited());
    GridDataFactory.swtDefaults().span(3, 1).applyTo(samples);
    setControl(page);
  }

  @Override
  protected void load(ILaunchConfiguration configuration) throws CoreException {
    if (samples != null) {
      samples.setSelection(TraceField.samples(configuration));
    }
  }

  @Override
  protected void store(ILaunchConfigurationWorkingCopy configuration) throws CoreException {
    if (samples != null) {
      TraceField.SAMPLES.write(configuration, Boolean.toString(samples.getSelection()));
    }
  }

  @Override
  protected void check(ILaunchConfiguration configuration) throws CoreException {
    TraceField.check(configuration);
  }
}
