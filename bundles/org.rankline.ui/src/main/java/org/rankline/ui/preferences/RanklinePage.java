package org.rankline.ui.preferences;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.preference.PreferencePage;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.IWorkbenchPreferencePage;
import org.eclipse.ui.preferences.ScopedPreferenceStore;
import org.rankline.ui.Setting;

/** The preference page: the cache, and the folders of this machine's tools. */
public final class RanklinePage extends PreferencePage implements IWorkbenchPreferencePage {
  private final List<Field> fields = new ArrayList<>();
  private Composite grid;

  @Override
  public void init(IWorkbench workbench) {
    setPreferenceStore(new ScopedPreferenceStore(InstanceScope.INSTANCE, Setting.NODE));
  }

  @Override
  protected Control createContents(Composite parent) {
    grid = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(3).spacing(8, 3).applyTo(grid);

    heading("Cache", 0);
    Field folder = field(Setting.CACHE_FOLDER, "&Folder:", "Holds an index of each opened trace.");
    field(Setting.CACHE_LIMIT, "&Limit in GB:", "Beyond it, the longest unused are deleted.");
    new CacheUsage(grid, folder);

    heading("Tools on this machine", 12);
    tool(Setting.MPI, "&MPI:", "The folder of mpirun and mpicc.");
    tool(Setting.SCHEDULER, "S&cheduler:", "The folder of sbatch, qsub or bsub.");
    tool(Setting.SSH, "&ssh:", "The folder of ssh.");
    Label rest = new Label(grid, SWT.WRAP);
    rest.setText(
        "The ranks' Java, mpi.jar and the tools on other machines are set in each run"
            + " configuration.");
    GridDataFactory.fillDefaults().span(3, 1).hint(400, SWT.DEFAULT).applyTo(rest);

    fields.forEach(field -> field.text.setText(getPreferenceStore().getString(field.setting.key)));
    return grid;
  }

  private void heading(String text, int above) {
    Label label = new Label(grid, SWT.NONE);
    label.setText(text);
    label.setFont(JFaceResources.getFontRegistry().getBold(JFaceResources.DIALOG_FONT));
    GridDataFactory.fillDefaults().span(3, 1).indent(0, above).applyTo(label);
  }

  private void tool(Setting setting, String label, String hint) {
    field(setting, label, hint).text.setMessage("Found on the PATH");
  }

  private Field field(Setting setting, String label, String hint) {
    Field field = new Field(grid, setting, label, hint);
    fields.add(field);
    field.text.addListener(SWT.Modify, event -> setValid(fields.stream().allMatch(Field::isValid)));
    return field;
  }

  @Override
  protected void performDefaults() {
    fields.forEach(
        field -> field.text.setText(getPreferenceStore().getDefaultString(field.setting.key)));
    super.performDefaults();
  }

  @Override
  public boolean performOk() {
    fields.forEach(
        field -> getPreferenceStore().setValue(field.setting.key, field.text.getText().strip()));
    return true;
  }
}
