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
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.DirectoryDialog;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Group;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;
import org.rankline.bench.ui.Icons;

/** What to measure, with what, and where the results go. */
final class BenchmarkTab extends AbstractLaunchConfigurationTab {
  private static final List<String> TRANSPORTS = List.of("", "bindings", "native");

  private final Map<Attribute, Text> fields = new EnumMap<>(Attribute.class);
  private Combo transport;
  private Image image;
  private boolean loading;

  @Override
  public void createControl(Composite parent) {
    Composite page = new Composite(parent, SWT.NONE);
    GridLayoutFactory.swtDefaults().applyTo(page);
    page.addDisposeListener(event -> disposeImage());
    Group measure = group(page, "Ping-pong");
    number(measure, Attribute.RANKS, "Ran&ks:", "An even number; they run in pairs");
    number(measure, Attribute.SIZES, "Message &sizes:", "MIN:MAX in bytes, K, M or G; they double");
    number(measure, Attribute.ITERATIONS, "&Iterations:", "Round trips in one timing");
    number(measure, Attribute.CASES, "C&ases:", "Timings of each size");
    new Label(measure, SWT.NONE).setText("&Transport:");
    transport = new Combo(measure, SWT.READ_ONLY);
    transport.setItems("Automatic", "Java bindings", "Native");
    transport.addListener(SWT.Selection, event -> updateLaunchConfigurationDialog());
    GridDataFactory.fillDefaults().applyTo(transport);
    new Label(measure, SWT.NONE).setText("Native works with any MPI; it is built with mpicc");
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

  private void number(Group group, Attribute attribute, String label, String hint) {
    GridDataFactory.fillDefaults().hint(110, SWT.DEFAULT).applyTo(field(group, attribute, label));
    new Label(group, SWT.NONE).setText(hint);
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
      image = Icons.named("benchmark").createImage();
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
