package org.rankline.bench.ui.launch;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.ui.AbstractLaunchConfigurationTab;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.DirectoryDialog;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Group;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;
import org.rankline.bench.run.Pattern;
import org.rankline.launch.ui.RunRecorder;
import org.rankline.ui.Icons;

/** What to measure, with what, and where the results go. */
final class BenchmarkTab extends AbstractLaunchConfigurationTab {
  private static final List<String> TRANSPORTS = List.of("", "bindings", "native");
  private static final List<Pattern> PATTERNS = List.of(Pattern.values());

  private final Map<Attribute, Text> fields = new EnumMap<>(Attribute.class);
  private Combo pattern;
  private Label patternHint;
  private Label ranksHint;
  private Combo transport;
  private Button record;
  private Image image;
  private boolean loading;

  @Override
  public void createControl(Composite parent) {
    Composite page = new Composite(parent, SWT.NONE);
    GridLayoutFactory.swtDefaults().applyTo(page);
    page.addDisposeListener(event -> disposeImage());
    Group measure = group(page, "Measurement");
    new Label(measure, SWT.NONE).setText("Patter&n:");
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
    Group places = group(page, "Locations (optional)");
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

  private static Group group(Composite page, String title) {
    Group group = new Group(page, SWT.NONE);
    group.setText(title);
    GridLayoutFactory.swtDefaults().numColumns(3).spacing(8, 5).applyTo(group);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(group);
    return group;
  }

  private void showHints() {
    int index = pattern.getSelectionIndex();
    patternHint.setText(index < 0 ? "" : PATTERNS.get(index).description());
    ranksHint.setText(index < 0 ? "" : PATTERNS.get(index).rankRule());
    patternHint.requestLayout();
  }

  private Label number(Group group, Attribute attribute, String label, String hint) {
    GridDataFactory.fillDefaults().hint(110, SWT.DEFAULT).applyTo(field(group, attribute, label));
    return hint(group, hint);
  }

  private static Label hint(Group group, String hint) {
    Label note = new Label(group, SWT.WRAP);
    GridDataFactory.fillDefaults()
        .align(SWT.FILL, SWT.CENTER)
        .grab(true, false)
        .hint(200, SWT.DEFAULT)
        .applyTo(note);
    note.setText(hint);
    return note;
  }

  private void path(
      Group group, Attribute attribute, String label, String hint, Supplier<String> browse) {
    Text text = field(group, attribute, label);
    text.setMessage(hint);
    GridDataFactory.swtDefaults()
        .align(SWT.FILL, SWT.CENTER)
        .grab(true, false)
        .hint(200, SWT.DEFAULT)
        .applyTo(text);
    createPushButton(group, "Browse...", null)
        .addListener(
            SWT.Selection,
            event -> {
              String chosen = browse.get();
              if (chosen != null) {
                text.setText(chosen);
              }
            });
  }

  private Text field(Group group, Attribute attribute, String label) {
    new Label(group, SWT.NONE).setText(label);
    Text text = new Text(group, SWT.BORDER);
    text.addModifyListener(
        event -> {
          if (!loading) {
            updateLaunchConfigurationDialog();
          }
        });
    fields.put(attribute, text);
    return text;
  }

  @Override
  public void setDefaults(ILaunchConfigurationWorkingCopy configuration) {
    Attribute.writeDefaults(configuration);
  }

  @Override
  public void initializeFrom(ILaunchConfiguration configuration) {
    loading = true;
    try {
      for (Attribute attribute : fields.keySet()) {
        fields.get(attribute).setText(attribute.read(configuration));
      }
      pattern.deselectAll();
      pattern.select(
          PATTERNS.stream()
              .map(Pattern::id)
              .toList()
              .indexOf(Attribute.PATTERN.read(configuration)));
      showHints();
      record.setSelection(Boolean.parseBoolean(Attribute.RECORD.read(configuration)));
      record.setEnabled(RunRecorder.isInstalled() || record.getSelection());
      transport.deselectAll();
      transport.select(TRANSPORTS.indexOf(Attribute.TRANSPORT.read(configuration)));
    } catch (CoreException e) {
      setErrorMessage(e.getMessage());
    } finally {
      loading = false;
    }
  }

  @Override
  public void performApply(ILaunchConfigurationWorkingCopy configuration) {
    try {
      for (Attribute attribute : fields.keySet()) {
        attribute.write(configuration, fields.get(attribute).getText());
      }
      Attribute.RECORD.write(configuration, Boolean.toString(record.getSelection()));
      if (pattern.getSelectionIndex() >= 0) {
        Attribute.PATTERN.write(configuration, PATTERNS.get(pattern.getSelectionIndex()).id());
      }
      if (transport.getSelectionIndex() >= 0) {
        Attribute.TRANSPORT.write(configuration, TRANSPORTS.get(transport.getSelectionIndex()));
      }
    } catch (CoreException e) {
      setErrorMessage(e.getMessage());
    }
  }

  @Override
  public boolean isValid(ILaunchConfiguration configuration) {
    try {
      Attribute.settings(configuration);
      setErrorMessage(null);
      return true;
    } catch (CoreException | IllegalArgumentException e) {
      setErrorMessage(e.getMessage());
      return false;
    }
  }

  @Override
  public String getName() {
    return "Benchmark";
  }

  @Override
  public Image getImage() {
    if (image == null) {
      image = Icons.named(BenchmarkTab.class, "benchmark").createImage();
    }
    return image;
  }

  private void disposeImage() {
    if (image != null) {
      image.dispose();
      image = null;
    }
  }
}
