package org.rankline.launch.ui;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Group;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;
import org.rankline.launch.definition.Definition;
import org.rankline.launch.definition.Definitions;
import org.rankline.launch.job.Target;
import org.rankline.launch.ui.ptp.PtpSection;
import org.rankline.ui.Preferences;

/** Which resource manager starts the job, on which machine, and in what environment. */
public final class TargetTab extends IconTab {
  private static final String CHECK = "C&heck Target";
  private static final String CHECK_HINT =
      "Connects, runs the set-up lines, and looks for the scheduler, MPI and what else the launch needs.";

  private final TargetTabs shared;
  private final Map<TargetField, Text> fields = new EnumMap<>(TargetField.class);
  private final List<String> ids = new ArrayList<>();
  private Combo definitions;
  private PtpSection ptp;
  private Button check;
  private FindingsPane findings;
  private Background reading;
  private Background checking;
  private ILaunchConfiguration shown;
  private Map<String, Object> checked = Map.of();
  private String chosen = "";
  private boolean loading;

  TargetTab(TargetTabs shared) {
    super("Target", "target");
    this.shared = shared;
  }

  @Override
  public void createControl(Composite parent) {
    Composite page = new Composite(parent, SWT.NONE);
    GridLayoutFactory.swtDefaults().applyTo(page);
    setControl(page);
    reading = new Background(page);
    checking = new Background(page);
    createWhere(Fields.group(page, "Where", 4));
    ptp = new PtpSection(page, this::changed, this::importFile);
    Group surroundings = Fields.group(page, "On the target (optional)", 2);
    lines(surroundings, TargetField.SETUP, "Set-&up lines:")
        .setToolTipText("Shell lines that run first, such as: module load openmpi");
    lines(surroundings, TargetField.ENVIRONMENT, "&Environment:")
        .setToolTipText("One NAME=value a line. Values are taken as typed, without quotes.");
    line(surroundings, TargetField.DIRECTORY, "&Working folder:", "The job's own folder");
    Composite bottom = new Composite(page, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(2).applyTo(bottom);
    GridDataFactory.fillDefaults().grab(true, true).applyTo(bottom);
    check = Fields.button(bottom, CHECK, this::checkOrStop);
    GridDataFactory.swtDefaults().align(SWT.FILL, SWT.BEGINNING).applyTo(check);
    findings = new FindingsPane(bottom);
    forgetFindings();
    reading.start(
        "Reading resource managers", progress -> Catalog.load(), this::adopt, findings::say);
  }

  private void createWhere(Group group) {
    new Label(group, SWT.NONE).setText("Resource &manager:");
    Composite row = new Composite(group, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(2).applyTo(row);
    GridDataFactory.fillDefaults().span(3, 1).applyTo(row);
    definitions = new Combo(row, SWT.READ_ONLY);
    GridDataFactory.fillDefaults().grab(true, false).hint(200, SWT.DEFAULT).applyTo(definitions);
    definitions.addListener(
        SWT.Selection,
        event -> {
          chosen = ids.get(definitions.getSelectionIndex());
          changed();
        });
    Fields.button(row, "&Import...", this::chooseFile);
    line(group, TargetField.SSH_HOST, "&SSH host:", "This machine")
        .setToolTipText("What you type after ssh: a name from your config, or user@host");
    line(group, TargetField.SSH_CONFIG, "SSH con&fig:", "~/.ssh/config");
    line(group, TargetField.HOSTS, "H&osts:", "A count, or node1,node2");
    line(group, TargetField.PER_HOST, "Ranks &per host:", "Automatic")
        .setToolTipText(
            "Under a scheduler, one where there are enough hosts: two ranks on one host talk"
                + " through memory, not the network.");
  }

  private Text line(Group group, TargetField field, String label, String hint) {
    new Label(group, SWT.NONE).setText(label);
    Text text = watched(field, new Text(group, SWT.BORDER));
    text.setMessage(hint);
    GridDataFactory.fillDefaults().grab(true, false).hint(140, SWT.DEFAULT).applyTo(text);
    return text;
  }

  private Text lines(Group group, TargetField field, String label) {
    Label name = new Label(group, SWT.NONE);
    name.setText(label);
    GridDataFactory.swtDefaults().align(SWT.BEGINNING, SWT.BEGINNING).applyTo(name);
    Text text = watched(field, new Text(group, SWT.BORDER | SWT.MULTI | SWT.WRAP | SWT.V_SCROLL));
    text.addTraverseListener(event -> event.doit |= event.keyCode == SWT.TAB);
    GridDataFactory.fillDefaults()
        .grab(true, false)
        .hint(200, 3 * text.getLineHeight())
        .applyTo(text);
    return text;
  }

  private Text watched(TargetField field, Text text) {
    fields.put(field, text);
    text.addModifyListener(event -> changed());
    return text;
  }

  private void changed() {
    if (!loading) {
      forgetFindings();
      updateLaunchConfigurationDialog();
    }
  }

  private void adopt(Catalog catalog) {
    shared.adopt(catalog);
    showDefinitions();
    if (shown != null) {
      updateLaunchConfigurationDialog();
    }
  }

  private void showDefinitions() {
    shared
        .catalog()
        .ifPresent(
            catalog -> {
              ids.clear();
              ids.addAll(catalog.ids());
              if (!ids.contains(chosen)) {
                ids.add(chosen);
              }
              definitions.setItems(ids.stream().map(catalog::label).toArray(String[]::new));
              definitions.select(ids.indexOf(chosen));
            });
  }

  private void chooseFile() {
    FileDialog dialog = new FileDialog(getShell(), SWT.OPEN);
    dialog.setText("Import a PTP Target System Configuration");
    dialog.setFilterExtensions(new String[] {"*.xml;*.XML", "*"});
    String file = dialog.open();
    if (file != null) {
      importFile(Path.of(file));
    }
  }

  /** Shows the file's commands and, if the user accepts them, imports and chooses it. */
  public void importFile(Path file) {
    reading.start(
        "Reading " + file.getFileName(),
        progress -> Definition.load(file),
        definition -> {
          if (ImportDialog.accepts(getShell(), file, definition)) {
            keep(file, definition);
          }
        },
        reason -> ImportDialog.refuse(getShell(), file, reason));
  }

  /** Keeps the bytes that were shown, whatever the file holds by now. */
  private void keep(Path file, Definition definition) {
    reading.start(
        "Importing " + file.getFileName(),
        progress -> {
          Path copy = Files.createTempDirectory("rankline").resolve(file.getFileName());
          try {
            Files.write(copy, definition.xml());
            return Map.entry(
                new Definitions(Preferences.environment()).importFile(copy), Catalog.load());
          } finally {
            Files.deleteIfExists(copy);
            Files.delete(copy.getParent());
          }
        },
        imported -> {
          chosen = imported.getKey();
          forgetFindings();
          adopt(imported.getValue());
        },
        reason -> ImportDialog.refuse(getShell(), file, reason));
  }

  private void checkOrStop() {
    if (checking.isRunning() || shared.catalog().isEmpty()) {
      forgetFindings();
      return;
    }
    try {
      ILaunchConfigurationWorkingCopy now = shown.copy(shown.getName());
      performApply(now);
      Target target = shared.read(now);
      checked = now.getAttributes();
      check.setText("S&top");
      findings.say("Checking...");
      checking.start(
          "Checking the target",
          progress -> shared.workload().check(now, target, new DialogPrompter(), progress),
          found -> {
            check.setText(CHECK);
            findings.show(found);
          },
          reason -> {
            check.setText(CHECK);
            findings.say(reason);
          });
    } catch (CoreException | IllegalArgumentException e) {
      findings.say(e.getMessage());
    }
  }

  private void forgetFindings() {
    checking.cancel();
    check.setText(CHECK);
    findings.say(CHECK_HINT);
  }

  @Override
  public void setDefaults(ILaunchConfigurationWorkingCopy configuration) {
    // An absent field has its default.
  }

  @Override
  public void initializeFrom(ILaunchConfiguration configuration) {
    loading = true;
    try {
      for (TargetField field : fields.keySet()) {
        fields.get(field).setText(field.read(configuration));
      }
      // Findings also depend on other tabs, which name the compiler and Java.
      if (!configuration.getAttributes().equals(checked)) {
        forgetFindings();
      }
      chosen = TargetField.DEFINITION.read(configuration);
      ptp.show(TargetField.PTP_CONFIGURATION.read(configuration));
      shown = configuration;
      showDefinitions();
    } catch (CoreException e) {
      setErrorMessage(e.getMessage());
    } finally {
      loading = false;
    }
  }

  @Override
  public void performApply(ILaunchConfigurationWorkingCopy configuration) {
    if (shown == null) {
      return;
    }
    try {
      TargetField.DEFINITION.write(configuration, chosen);
      TargetField.PTP_CONFIGURATION.write(configuration, ptp.chosen());
      for (TargetField field : fields.keySet()) {
        field.write(configuration, fields.get(field).getText());
      }
    } catch (CoreException e) {
      setErrorMessage(e.getMessage());
    }
  }

  @Override
  public boolean isValid(ILaunchConfiguration configuration) {
    try {
      Targets.handOver(configuration);
      String problem = null;
      if (shared.catalog().isPresent()) {
        problem = shared.read(configuration).placement().problem().orElse(null);
      }
      setErrorMessage(problem);
      return problem == null;
    } catch (CoreException | IllegalArgumentException e) {
      setErrorMessage(e.getMessage());
      return false;
    }
  }
}
