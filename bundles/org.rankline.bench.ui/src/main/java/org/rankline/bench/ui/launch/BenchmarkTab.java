package org.rankline.bench.ui.launch;

import java.util.List;
import java.util.function.Supplier;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.DirectoryDialog;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Group;
import org.eclipse.swt.widgets.Label;
import org.rankline.bench.run.Pattern;
import org.rankline.launch.ui.RunRecorder;
import org.rankline.launch.ui.config.ConfigurationField;
import org.rankline.launch.ui.tabs.IconTab;
import org.rankline.launch.ui.widgets.TabControls;

/** What to measure, with what, and where the results go. */
final class BenchmarkTab extends IconTab {
  private static final List<String> TRANSPORTS = List.of("", "bindings", "native");
  private static final List<Pattern> PATTERNS = List.of(Pattern.values());

  private Combo pattern;
  private Label patternHint;
  private Label ranksHint;
  private Combo transport;
  private Button record;

  BenchmarkTab() {
    super("Benchmark", "benchmark");
  }

  @Override
  public void createControl(Composite parent) {
    Composite page = TabControls.page(parent, 1);
    Group measure = TabControls.group(page, "Measurement", 3);
    new Label(measure, SWT.NONE).setText("Patt&ern:");
    pattern = new Combo(measure, SWT.READ_ONLY);
    pattern.setItems(PATTERNS.stream().map(Pattern::title).toArray(String[]::new));
    pattern.addListener(
        SWT.Selection,
        event -> {
          showHints();
          updateLaunchConfigurationDialog();
        });
    GridDataFactory.fillDefaults().applyTo(pattern);
    patternHint = hint(measure, "");
    ranksHint = number(measure, Attribute.RANKS, "Ran&ks:", "");
    number(measure, Attribute.SIZES, "Message &sizes:", "MIN:MAX in bytes, K, M or G; doubling");
    number(measure, Attribute.ITERATIONS, "&Iterations:", "In one timing; auto scales to the size");
    number(measure, Attribute.CASES, "C&ases:", "Timings of each size");
    new Label(measure, SWT.NONE).setText("&Transport:");
    transport = new Combo(measure, SWT.READ_ONLY);
    transport.setItems("Automatic", "Java bindings", "Native");
    transport.addListener(SWT.Selection, event -> updateLaunchConfigurationDialog());
    GridDataFactory.fillDefaults().applyTo(transport);
    hint(measure, "Native is built with any MPI's mpicc");
    record = createCheckButton(measure, "Rec&ord a trace of the run");
    record.addListener(SWT.Selection, event -> updateLaunchConfigurationDialog());
    GridDataFactory.swtDefaults().span(2, 1).applyTo(record);
    hint(
        measure,
        RunRecorder.isInstalled()
            ? "Adds a little to every timing"
            : "Needs the feature Rankline Traces");
    Group places = TabControls.group(page, "Locations (optional)", 3);
    Supplier<String> file = () -> new FileDialog(getShell(), SWT.OPEN).open();
    path(places, Attribute.JAVA, "&Java:", "Found on the target", file);
    path(places, Attribute.MPI_JAR, "&mpi.jar:", "Found beside the target's Open MPI", file);
    path(places, Attribute.MPICC, "m&picc:", "Found beside the target's MPI", file);
    path(
        places,
        Attribute.RESULT_FOLDER,
        "Result &folder:",
        ResultStore.FOLDER + " in the project or workspace",
        () -> new DirectoryDialog(getShell()).open());
    setControl(page);
  }

  private void showHints() {
    int index = pattern.getSelectionIndex();
    patternHint.setText(index < 0 ? "" : PATTERNS.get(index).description());
    ranksHint.setText(index < 0 ? "" : PATTERNS.get(index).rankRule());
    patternHint.requestLayout();
  }

  private Label number(Group group, ConfigurationField field, String label, String hint) {
    GridDataFactory.fillDefaults().hint(110, SWT.DEFAULT).applyTo(line(group, field, label, ""));
    return hint(group, hint);
  }

  private static Label hint(Group group, String hint) {
    Label note = new Label(group, SWT.WRAP);
    TabControls.stretch(note, 200);
    note.setText(hint);
    return note;
  }

  @Override
  public void setDefaults(ILaunchConfigurationWorkingCopy configuration) {
    Attribute.writeDefaults(configuration);
  }

  @Override
  protected void load(ILaunchConfiguration configuration) throws CoreException {
    pattern.deselectAll();
    pattern.select(
        PATTERNS.stream().map(Pattern::id).toList().indexOf(Attribute.PATTERN.read(configuration)));
    showHints();
    record.setSelection(Boolean.parseBoolean(Attribute.RECORD.read(configuration)));
    record.setEnabled(RunRecorder.isInstalled() || record.getSelection());
    transport.deselectAll();
    transport.select(TRANSPORTS.indexOf(Attribute.TRANSPORT.read(configuration)));
  }

  @Override
  protected void store(ILaunchConfigurationWorkingCopy configuration) throws CoreException {
    Attribute.RECORD.write(configuration, Boolean.toString(record.getSelection()));
    if (pattern.getSelectionIndex() >= 0) {
      Attribute.PATTERN.write(configuration, PATTERNS.get(pattern.getSelectionIndex()).id());
    }
    if (transport.getSelectionIndex() >= 0) {
      Attribute.TRANSPORT.write(configuration, TRANSPORTS.get(transport.getSelectionIndex()));
    }
  }

  @Override
  protected void check(ILaunchConfiguration configuration) throws CoreException {
    Attribute.settings(configuration);
  }
}
