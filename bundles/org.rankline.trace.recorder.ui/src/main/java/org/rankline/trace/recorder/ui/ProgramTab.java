package org.rankline.trace.recorder.ui;

import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.DirectoryDialog;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Group;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;
import org.rankline.launch.ui.Fields;
import org.rankline.launch.ui.IconTab;

/** What to run, and where its trace goes. */
final class ProgramTab extends IconTab {
  private final Map<TraceField, Text> fields = new EnumMap<>(TraceField.class);
  private boolean loading;

  ProgramTab() {
    super("Program", "record");
  }

  @Override
  public void createControl(Composite parent) {
    Composite page = new Composite(parent, SWT.NONE);
    GridLayoutFactory.swtDefaults().applyTo(page);
    Supplier<String> file = () -> new FileDialog(getShell(), SWT.OPEN).open();
    Group run = Fields.group(page, "What every rank runs", 3);
    browse(
        field(run, TraceField.PROGRAM, "&Program:", "An executable or a .py file, on the target"),
        file);
    Text arguments = field(run, TraceField.ARGUMENTS, "&Arguments:", "");
    ((GridData) arguments.getLayoutData()).horizontalSpan = 2;
    GridDataFactory.swtDefaults()
        .span(2, 1)
        .hint(110, SWT.DEFAULT)
        .applyTo(field(run, TraceField.RANKS, "Ran&ks:", ""));
    Group recording = Fields.group(page, "Recording (optional)", 3);
    browse(
        field(
            recording,
            TraceField.TRACE,
            "&Trace:",
            "A folder or a .clog2 file; by default " + TraceFiles.FOLDER + "/ in the project"),
        () -> new DirectoryDialog(getShell()).open());
    browse(
        field(
            recording,
            TraceField.MPICC,
            "&mpicc:",
            "That of the program's MPI; found on the target"),
        file);
    setControl(page);
  }

  private Text field(Group group, TraceField field, String label, String hint) {
    new Label(group, SWT.NONE).setText(label);
    Text text = new Text(group, SWT.BORDER);
    text.setMessage(hint);
    GridDataFactory.swtDefaults()
        .align(SWT.FILL, SWT.CENTER)
        .grab(true, false)
        .hint(200, SWT.DEFAULT)
        .applyTo(text);
    text.addModifyListener(
        event -> {
          if (!loading) {
            updateLaunchConfigurationDialog();
          }
        });
    fields.put(field, text);
    return text;
  }

  private static void browse(Text text, Supplier<String> dialog) {
    Fields.button(
        text.getParent(),
        "Browse...",
        () -> Optional.ofNullable(dialog.get()).ifPresent(text::setText));
  }

  @Override
  public void setDefaults(ILaunchConfigurationWorkingCopy configuration) {
    // An absent field has its default.
  }

  @Override
  public void initializeFrom(ILaunchConfiguration configuration) {
    loading = true;
    try {
      for (TraceField field : fields.keySet()) {
        fields.get(field).setText(field.read(configuration));
      }
    } catch (CoreException e) {
      setErrorMessage(e.getMessage());
    } finally {
      loading = false;
    }
  }

  @Override
  public void performApply(ILaunchConfigurationWorkingCopy configuration) {
    try {
      for (TraceField field : fields.keySet()) {
        field.write(configuration, fields.get(field).getText());
      }
    } catch (CoreException e) {
      setErrorMessage(e.getMessage());
    }
  }

  @Override
  public boolean isValid(ILaunchConfiguration configuration) {
    try {
      TraceField.check(configuration);
      setErrorMessage(null);
      return true;
    } catch (CoreException | IllegalArgumentException e) {
      setErrorMessage(e.getMessage());
      return false;
    }
  }
}
