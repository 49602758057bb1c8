package org.rankline.launch.ui.tabs;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.layout.FillLayout;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.jspecify.annotations.Nullable;
import org.rankline.core.Failures;
import org.rankline.launch.definition.command.LaunchCommands;
import org.rankline.launch.definition.request.Placement;
import org.rankline.launch.job.Preview;
import org.rankline.launch.job.Site;
import org.rankline.launch.job.Target;
import org.rankline.launch.ui.config.TargetConfiguration;
import org.rankline.launch.ui.config.TargetField;
import org.rankline.launch.ui.form.DefinitionForm;
import org.rankline.launch.ui.widgets.BackgroundTask;
import org.rankline.launch.ui.widgets.DialogPrompter;
import org.rankline.launch.ui.widgets.TabControls;
import org.rankline.ui.Preferences;

/** The chosen definition's own form, above what it would run. */
final class ResourcesTab extends IconTab {
  private final TargetTabs shared;
  private Label status;
  private Button read;
  private SashForm sash;
  private Composite holder;
  private PreviewPane preview;
  private BackgroundTask reading;
  private @Nullable ILaunchConfiguration shown;
  private boolean active;

  /** Whom the form's lists come from, while there is a form. */
  private @Nullable Target source;

  private @Nullable String definition;
  private Map<String, String> values = new TreeMap<>();
  private @Nullable LaunchCommands model;
  private @Nullable DefinitionForm form;
  private int ranks;

  ResourcesTab(TargetTabs shared) {
    super("Resources", "resources");
    this.shared = shared;
  }

  @Override
  public void createControl(Composite parent) {
    Composite page = TabControls.page(parent, 3);
    setControl(page);
    reading = new BackgroundTask(page);
    status = new Label(page, SWT.WRAP);
    TabControls.stretch(status, 120);
    read = TabControls.button(page, "Read from &Target", this::readLists);
    read.setToolTipText("Runs the set-up lines and the definition's start-up commands.");
    TabControls.button(page, "Restore &Defaults", this::restoreDefaults);
    sash = new SashForm(page, SWT.VERTICAL);
    GridDataFactory.fillDefaults().grab(true, true).span(3, 1).hint(400, 300).applyTo(sash);
    holder = new Composite(sash, SWT.NONE);
    holder.setLayout(new FillLayout());
    preview = new PreviewPane(sash);
  }

  void catalogChanged() {
    if (shown != null) {
      initializeFrom(shown);
    }
  }

  @Override
  public void activated(ILaunchConfigurationWorkingCopy configuration) {
    active = true;
    initializeFrom(configuration);
  }

  @Override
  public void deactivated(ILaunchConfigurationWorkingCopy configuration) {
    performApply(configuration);
    active = false;
  }

  @Override
  protected void load(ILaunchConfiguration configuration) {
    shown = configuration;
    try {
      definition = TargetField.DEFINITION.read(configuration);
      values = TargetConfiguration.values(configuration, definition);
      if ((active || getControl().isVisible()) && shared.catalog().isPresent()) {
        show(shared.read(configuration));
      }
    } catch (CoreException | IllegalArgumentException e) {
      removeForm();
      say(Failures.describe(e));
      preview.fail(Failures.describe(e));
    }
  }

  private void show(Target target) {
    ranks = target.placement().ranks();
    Target asked =
        new Target(
            target.definition(),
            Map.of(),
            new Placement(1, "", 0),
            target.sshHost(),
            target.sshConfig(),
            target.setup(),
            target.environment(),
            target.directory());
    if (!asked.equals(source)) {
      removeForm();
      source = asked;
      model = new LaunchCommands(target.definition(), Map.of());
      form = new DefinitionForm(holder, model, this::edit);
      int share = target.definition().pages().size() > 1 ? 70 : 55;
      sash.setWeights(share, 100 - share);
      holder.layout();
      offerLists(asked, model);
    }
    refresh();
  }

  /** A configuration may be someone else's: looking at it connects nowhere, and runs none of it. */
  private void offerLists(Target target, LaunchCommands commands) {
    read.setEnabled(!commands.startUpSteps().isEmpty());
    String name = target.definition().name();
    if (!read.getEnabled()) {
      say(name);
    } else if (target.sshHost().isEmpty()
        && target.setup().isEmpty()
        && target.environment().isEmpty()
        && target.directory().isEmpty()) {
      readLists();
    } else {
      say(name + ". The target has not been asked for its queues and options.");
    }
  }

  private void removeForm() {
    reading.cancel();
    read.setEnabled(false);
    source = null;
    if (form != null) {
      form.dispose();
      form = null;
    }
  }

  private void readLists() {
    Target target = Objects.requireNonNull(source);
    String name = target.definition().name();
    String place = target.sshHost().isEmpty() ? "this machine" : target.sshHost();
    say(name + ". Asking " + place + "...");
    reading.start(
        "Reading the queues and options of " + name,
        progress -> {
          try (Site site =
              Site.open(target, Preferences.environment(), new DialogPrompter(), progress)) {
            return site.control(progress);
          }
        },
        filled -> {
          model = filled;
          say(name + ". Read from " + place + ".");
          refresh();
        },
        reason -> say(name + ". " + reason.strip().replaceAll("\\s+", " ")));
  }

  private void say(String message) {
    status.setText(LegacyActionTools.escapeMnemonics(shortened(message)));
    status.setToolTipText(LegacyActionTools.escapeMnemonics(message));
    status.requestLayout();
  }

  private static String shortened(String message) {
    return message.replaceFirst("(?s)^(.{240}).+", "$1...");
  }

  private void edit(String attribute, @Nullable String value) {
    if (value == null) {
      values.remove(attribute);
    } else {
      values.put(attribute, value);
    }
    refresh();
    updateLaunchConfigurationDialog();
  }

  private void restoreDefaults() {
    values.clear();
    refresh();
    updateLaunchConfigurationDialog();
  }

  private void refresh() {
    if (form == null || model == null || shown == null) {
      return;
    }
    try {
      try {
        for (String name : List.copyOf(model.values().keySet())) {
          model.set(name, null);
        }
        values.forEach(model::set);
      } finally {
        form.show(model, ranks);
      }
      ILaunchConfigurationWorkingCopy now = shown.copy(shown.getName());
      performApply(now);
      preview.show(previewOf(now));
    } catch (CoreException | IOException | IllegalArgumentException e) {
      preview.fail(Failures.describe(e));
    }
  }

  private Preview previewOf(ILaunchConfiguration configuration) throws CoreException, IOException {
    Target target = shared.read(configuration);
    return Preview.of(target, shared.workload().program(configuration, target));
  }

  @Override
  protected void store(ILaunchConfigurationWorkingCopy configuration) throws CoreException {
    if (definition != null) {
      TargetConfiguration.setValues(configuration, definition, values);
    }
  }

  @Override
  protected void check(ILaunchConfiguration configuration) throws CoreException, IOException {
    if (shared.catalog().isPresent()) {
      previewOf(configuration);
    }
  }
}
