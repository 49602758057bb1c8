package org.rankline.launch.ui.tabs;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.ui.AbstractLaunchConfigurationTab;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;
import org.jspecify.annotations.Nullable;
import org.rankline.launch.ui.config.ConfigurationField;
import org.rankline.launch.ui.config.TargetField;
import org.rankline.launch.ui.widgets.TabControls;
import org.rankline.ui.Icons;

/** A tab with a name and an icon, whose texts show and edit {@link ConfigurationField}s. */
public abstract class IconTab extends AbstractLaunchConfigurationTab {
  private final String name;
  private final String icon;
  private final Map<ConfigurationField, Text> texts = new LinkedHashMap<>();
  private @Nullable Image image;
  private boolean loading;

  /** The icon is in the folder icons of the subclass's bundle. Its name ends the tab's id. */
  protected IconTab(String name, String icon) {
    this.name = name;
    this.icon = icon;
  }

  /** Throws, with a message for the user, unless the configuration can be launched. */
  protected abstract void check(ILaunchConfiguration configuration)
      throws CoreException, IOException;

  /** Fills the controls that are not the text of a field. */
  protected void load(ILaunchConfiguration configuration) throws CoreException {}

  /** Stores what {@link #load} shows. */
  protected void store(ILaunchConfigurationWorkingCopy configuration) throws CoreException {}

  /** The user has changed a control. */
  protected void edited() {
    updateLaunchConfigurationDialog();
  }

  /** Adds a label and a line of text to a grid. The hint shows while the line is empty. */
  protected final Text line(Composite grid, ConfigurationField field, String label, String hint) {
    return bind(field, TabControls.line(grid, label, hint));
  }

  /** The same for a path, with a button in a third column. The dialog answers null to cancel. */
  protected final void path(
      Composite grid,
      ConfigurationField field,
      String label,
      String hint,
      Supplier<String> dialog) {
    Text text = line(grid, field, label, hint);
    TabControls.name(
        TabControls.button(
            grid, "Browse...", () -> Optional.ofNullable(dialog.get()).ifPresent(text::setText)),
        "Browse for " + LegacyActionTools.removeMnemonics(label));
  }

  final Text bind(ConfigurationField field, Text text) {
    texts.put(field, text);
    text.addModifyListener(
        event -> {
          if (!loading) {
            edited();
          }
        });
    return text;
  }

  @Override
  public void setDefaults(ILaunchConfigurationWorkingCopy configuration) {
    // An absent field has its default.
  }

  @Override
  public final void initializeFrom(ILaunchConfiguration configuration) {
    loading = true;
    try {
      for (ConfigurationField field : texts.keySet()) {
        texts.get(field).setText(field.read(configuration));
      }
      load(configuration);
    } catch (CoreException e) {
      setErrorMessage(e.getMessage());
    } finally {
      loading = false;
    }
  }

  @Override
  public void performApply(ILaunchConfigurationWorkingCopy configuration) {
    try {
      for (ConfigurationField field : texts.keySet()) {
        field.write(configuration, texts.get(field).getText());
      }
      store(configuration);
    } catch (CoreException e) {
      setErrorMessage(e.getMessage());
    }
  }

  @Override
  public final boolean isValid(ILaunchConfiguration configuration) {
    try {
      check(configuration);
      setErrorMessage(null);
      return true;
    } catch (CoreException | IOException | IllegalArgumentException e) {
      setErrorMessage(e.getMessage());
      return false;
    }
  }

  @Override
  public String getName() {
    return name;
  }

  @Override
  public String getId() {
    return TargetField.PREFIX + icon;
  }

  @Override
  public Image getImage() {
    if (image == null) {
      image = Icons.named(getClass(), icon).createImage();
    }
    return image;
  }

  @Override
  public void dispose() {
    if (image != null) {
      image.dispose();
      image = null;
    }
  }
}
