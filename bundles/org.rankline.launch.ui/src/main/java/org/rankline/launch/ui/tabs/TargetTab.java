package org.rankline.launch.ui.tabs;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Group;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;
import org.jspecify.annotations.Nullable;
import org.rankline.core.Failures;
import org.rankline.launch.job.Target;
import org.rankline.launch.ui.config.ConfigurationField;
import org.rankline.launch.ui.config.DefinitionCatalog;
import org.rankline.launch.ui.config.TargetConfiguration;
import org.rankline.launch.ui.config.TargetField;
import org.rankline.launch.ui.ptp.PtpSection;
import org.rankline.launch.ui.widgets.BackgroundTask;
import org.rankline.launch.ui.widgets.DialogPrompter;
import org.rankline.launch.ui.widgets.TabControls;

/** Which resource manager starts the job, on which machine, and in what environment. */
public final class TargetTab extends IconTab {
  private static final String CHECK = "C&heck Target";
  private static final String CHECK_HINT =
      "Connects, runs the set-up lines, and looks for the scheduler, MPI and what else the launch needs.";

  private final TargetTabs shared;
  private DefinitionChooser definitions;
  private PtpSection ptp;
  private Button check;
  private FindingsPane findings;

  private BackgroundTask checking;
  private @Nullable ILaunchConfiguration shown;
  private Map<String, Object> checked = Map.of();

  TargetTab(TargetTabs shared) {
    super("Target", "target");
    this.shared = shared;
  }

  @Override
  public void createControl(Composite parent) {
    Composite page = TabControls.page(parent, 1);
    setControl(page);

    checking = new BackgroundTask(page);
    createWhere(TabControls.group(page, "Where", 4));
    ptp = new PtpSection(page, this::edited, this::importFile);
    Group surroundings = TabControls.group(page, "On the target (optional)", 2);
    lines(surroundings, TargetField.SETUP, "Set-&up lines:")
        .setToolTipText("Shell lines that run first, such as: module load openmpi");
    lines(surroundings, TargetField.ENVIRONMENT, "&Environment:")
        .setToolTipText("One NAME=value a line. Values are taken as typed, without quotes.");
    line(surroundings, TargetField.DIRECTORY, "Workin&g folder:", "The job's own folder");
    Composite bottom = new Composite(page, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(2).applyTo(bottom);
    GridDataFactory.fillDefaults().grab(true, true).applyTo(bottom);
    check = TabControls.button(bottom, CHECK, this::checkOrStop);
    GridDataFactory.swtDefaults().align(SWT.FILL, SWT.BEGINNING).applyTo(check);
    check.setEnabled(false);
    findings = new FindingsPane(bottom);
    forgetFindings();
    definitions.load(findings::say);
  }

  private void createWhere(Group group) {
    new Label(group, SWT.NONE).setText("Resource &manager:");
    Composite row = new Composite(group, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(3).applyTo(row);
    GridDataFactory.fillDefaults().span(3, 1).applyTo(row);
    definitions = new DefinitionChooser(row, this::adopt, this::edited);
    line(group, TargetField.SSH_HOST, "&SSH host:", "This machine")
        .setToolTipText("What you type after ssh: a name from your config, or user@host");
    line(group, TargetField.SSH_CONFIG, "SSH con&fig:", "~/.ssh/config");
    line(group, TargetField.HOSTS, "H&osts:", "A count, or node1,node2");
    line(group, TargetField.PER_HOST, "Ran&ks per host:", "Automatic")
        .setToolTipText(
            "Under a scheduler, one where there are enough hosts: two ranks on one host talk"
                + " through memory, not the network.");
  }

  private Text lines(Group group, ConfigurationField field, String label) {
    Label name = new Label(group, SWT.NONE);
    name.setText(label);
    GridDataFactory.swtDefaults().align(SWT.BEGINNING, SWT.BEGINNING).applyTo(name);
    Text text = bind(field, new Text(group, SWT.BORDER | SWT.MULTI | SWT.WRAP | SWT.V_SCROLL));
    text.addTraverseListener(event -> event.doit |= event.keyCode == SWT.TAB);
    GridDataFactory.fillDefaults()
        .grab(true, false)
        .hint(200, 3 * text.getLineHeight())
        .applyTo(text);
    return text;
  }

  @Override
  protected void edited() {
    forgetFindings();
    super.edited();
  }

  private void adopt(DefinitionCatalog catalog) {
    shared.adopt(catalog);
    check.setEnabled(true);
    if (shown != null) {
      updateLaunchConfigurationDialog();
    }
  }

  /** Shows the file's commands and, if the user accepts them, imports and chooses it. */
  public void importFile(Path file) {
    definitions.importFile(file);
  }

  private void checkOrStop() {
    if (checking.isRunning() || shown == null) {
      forgetFindings();
      return;
    }
    try {
      ILaunchConfigurationWorkingCopy now = shown.copy(shown.getName());
      performApply(now);
      Target target = shared.read(now);
      checked = now.getAttributes();
      check.setText("Stop C&heck");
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
      findings.say(Failures.describe(e));
    }
  }

  private void forgetFindings() {
    checking.cancel();
    check.setText(CHECK);
    findings.say(CHECK_HINT);
  }

  @Override
  protected void load(ILaunchConfiguration configuration) throws CoreException {
    // Findings also depend on other tabs, which name the compiler and Java.
    if (!configuration.getAttributes().equals(checked)) {
      forgetFindings();
    }
    definitions.show(TargetField.DEFINITION.read(configuration));
    ptp.show(TargetField.PTP_CONFIGURATION.read(configuration));
    shown = configuration;
  }

  @Override
  public void performApply(ILaunchConfigurationWorkingCopy configuration) {
    if (shown != null) {
      super.performApply(configuration);
    }
  }

  @Override
  protected void store(ILaunchConfigurationWorkingCopy configuration) throws CoreException {
    TargetField.DEFINITION.write(configuration, definitions.chosen());
    TargetField.PTP_CONFIGURATION.write(configuration, ptp.chosen());
  }

  @Override
  protected void check(ILaunchConfiguration configuration) throws CoreException {
    TargetConfiguration.handOver(configuration);
    if (shared.catalog().isPresent()) {
      Optional<String> problem = shared.read(configuration).placement().problem();
      if (problem.isPresent()) {
        throw new IllegalArgumentException(problem.get());
      }
    }
  }
}
