package org.rankline.trace.recorder.ui;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.jface.dialogs.Dialog;
import org.eclipse.jface.dialogs.DialogSettings;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.dialogs.IDialogSettings;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.PlatformUI;
import org.osgi.framework.FrameworkUtil;
import org.rankline.launch.ui.widgets.TabControls;

/** Asks which trace to fetch. It remembers its answers. */
final class RemoteDialog extends Dialog {
  /** What was asked for. A relative {@code folder} lies in the workspace. */
  record Request(String host, String path, String sshConfig, String folder) {}

  private final IDialogSettings settings =
      DialogSettings.getOrCreateSection(
          PlatformUI.getDialogSettingsProvider(FrameworkUtil.getBundle(RemoteDialog.class))
              .getDialogSettings(),
          "remote");
  private final Map<String, Text> fields = new HashMap<>();
  private Request request;

  RemoteDialog(Shell parent) {
    super(parent);
  }

  Optional<Request> ask() {
    open();
    return Optional.ofNullable(request);
  }

  @Override
  protected void configureShell(Shell shell) {
    super.configureShell(shell);
    shell.setText("Open Remote Trace");
  }

  @Override
  protected boolean isResizable() {
    return true;
  }

  @Override
  protected Control createDialogArea(Composite parent) {
    Composite area = (Composite) super.createDialogArea(parent);
    ((GridLayout) area.getLayout()).numColumns = 2;
    field(area, "host", "SSH &host:", "HOST or USER@HOST, as for ssh");
    field(
        area, "path", "&Trace:", "A file, or an OTF2 archive's folder; absolute or from your home");
    field(area, "sshConfig", "SSH &config:", "~/.ssh/config");
    field(area, "folder", "&Save in:", TraceFiles.FOLDER + "/ in the workspace");
    return area;
  }

  private void field(Composite area, String key, String label, String hint) {
    Text text = TabControls.line(area, label, hint);
    text.setText(Objects.requireNonNullElse(settings.get(key), ""));
    text.addModifyListener(event -> validate());
    TabControls.stretch(text, convertWidthInCharsToPixels(64));
    fields.put(key, text);
  }

  @Override
  protected void createButtonsForButtonBar(Composite parent) {
    createButton(parent, IDialogConstants.OK_ID, IDialogConstants.OPEN_LABEL, true);
    createButton(parent, IDialogConstants.CANCEL_ID, IDialogConstants.CANCEL_LABEL, false);
    validate();
  }

  private void validate() {
    getButton(IDialogConstants.OK_ID)
        .setEnabled(!value("host").isEmpty() && !value("path").isEmpty());
  }

  private String value(String key) {
    return fields.get(key).getText().strip();
  }

  @Override
  protected void okPressed() {
    fields.keySet().forEach(key -> settings.put(key, value(key)));
    String folder = value("folder").isEmpty() ? TraceFiles.FOLDER : value("folder");
    request = new Request(value("host"), value("path"), value("sshConfig"), folder);
    super.okPressed();
  }
}
