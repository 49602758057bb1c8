package org.rankline.launch.ui.ptp;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Group;
import org.eclipse.swt.widgets.Label;
import org.rankline.launch.ui.widgets.TabControls;

/**
 * PTP's part of the Target tab. Without PTP it is hidden, unless the configuration came from an
 * Eclipse with PTP and its choice must be undone.
 */
public final class PtpSection {
  private static final String OFF_HINT = "Rankline submits the job itself.";

  private final Group group;
  private final Combo configurations;
  private final Label hint;
  private final Combo definitions;
  private final Button importButton;
  private final List<String> names = new ArrayList<>();
  private final Map<String, OptionalInt> ranks = new HashMap<>();
  private List<IFile> files = List.of();

  /** Adds the section to a grid. {@code importer} must show a file's commands before it is used. */
  public PtpSection(Composite parent, Runnable changed, Consumer<Path> importer) {
    group = TabControls.group(parent, "Eclipse PTP", 3);
    configurations = combo("Hand over &to:", 2);
    new Label(group, SWT.NONE);
    hint = new Label(group, SWT.WRAP);
    GridDataFactory.fillDefaults().hint(200, SWT.DEFAULT).span(2, 1).applyTo(hint);
    configurations.addListener(
        SWT.Selection,
        event -> {
          showHint();
          changed.run();
        });
    definitions = combo("Your &definitions:", 1);
    definitions.setToolTipText("The files of the project targetConfigurations");
    importButton =
        TabControls.button(
            group,
            "Review &and Import...",
            () ->
                importer.accept(files.get(definitions.getSelectionIndex()).getLocation().toPath()));
    setShown(PtpHandOver.isInstalled());
  }

  private Combo combo(String label, int span) {
    new Label(group, SWT.NONE).setText(label);
    Combo combo = new Combo(group, SWT.READ_ONLY);
    GridDataFactory.fillDefaults()
        .grab(true, false)
        .span(span, 1)
        .hint(200, SWT.DEFAULT)
        .applyTo(combo);
    return combo;
  }

  /** Lists what there is, and selects the PTP configuration of that name, or none for "". */
  public void show(String chosen) throws CoreException {
    names.clear();
    names.add("");
    ranks.clear();
    for (ILaunchConfiguration configuration : PtpHandOver.configurations()) {
      names.add(configuration.getName());
      ranks.put(configuration.getName(), ranksOf(configuration));
    }
    configurations.setItems(names.toArray(String[]::new));
    configurations.setItem(0, "None");
    if (!names.contains(chosen)) {
      names.add(chosen);
      configurations.add(chosen + " (not found)");
    }
    configurations.select(names.indexOf(chosen));
    showHint();
    files = PtpHandOver.definitionFiles().stream().filter(it -> it.getLocation() != null).toList();
    definitions.setItems(files.stream().map(IFile::getName).toArray(String[]::new));
    if (files.isEmpty()) {
      definitions.add("None in the project targetConfigurations");
    }
    definitions.select(0);
    definitions.setEnabled(!files.isEmpty());
    importButton.setEnabled(!files.isEmpty());
    setShown(PtpHandOver.isInstalled() || !chosen.isEmpty());
  }

  /** The name of the selected PTP configuration, or "". */
  public String chosen() {
    return names.isEmpty() ? "" : names.get(configurations.getSelectionIndex());
  }

  private static OptionalInt ranksOf(ILaunchConfiguration configuration) {
    try {
      return new PtpConfiguration(configuration).ranks();
    } catch (CoreException unreadable) {
      // Choosing it shows the reason.
      return OptionalInt.empty();
    }
  }

  private static String hintFor(OptionalInt count) {
    return count.isPresent()
        ? "PTP submits the job, with its own number of ranks ("
            + count.getAsInt()
            + "). Give the same SSH host here as there."
        : "PTP submits the job. Give the same SSH host and number of ranks here as there.";
  }

  private void showHint() {
    hint.setText(
        chosen().isEmpty() ? OFF_HINT : hintFor(ranks.getOrDefault(chosen(), OptionalInt.empty())));
    hint.requestLayout();
  }

  private void setShown(boolean shown) {
    ((GridData) group.getLayoutData()).exclude = !shown;
    group.setVisible(shown);
    group.requestLayout();
  }
}
