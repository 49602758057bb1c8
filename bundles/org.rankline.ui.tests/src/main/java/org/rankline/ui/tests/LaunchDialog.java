package org.rankline.ui.tests;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.ui.DebugUITools;
import org.eclipse.debug.ui.IDebugUIConstants;
import org.eclipse.debug.ui.ILaunchConfigurationDialog;
import org.eclipse.debug.ui.ILaunchConfigurationTab;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;

/** The open Run Configurations dialog. */
public record LaunchDialog(Shell shell) {
  /** Opens the dialog on a configuration. What the action has not applied is reverted. */
  public static void on(ILaunchConfiguration configuration, Consumer<LaunchDialog> action) {
    Ui.inDialog(
        () ->
            DebugUITools.openLaunchConfigurationDialogOnGroup(
                Ui.page().getWorkbenchWindow().getShell(),
                new StructuredSelection(configuration),
                IDebugUIConstants.ID_RUN_LAUNCH_GROUP),
        "Run Configurations",
        shell -> {
          try {
            shell.setBounds(0, 0, 1200, 860);
            action.accept(new LaunchDialog(shell));
          } finally {
            press(shell, "Revert");
          }
          return null;
        });
  }

  /** Brings a tab to the front. */
  public ILaunchConfigurationTab show(String name) {
    ILaunchConfigurationDialog dialog = (ILaunchConfigurationDialog) shell.getData();
    Ui.waitUntil("the tabs", () -> dialog.getTabs() != null);
    ILaunchConfigurationTab tab =
        Stream.of(dialog.getTabs())
            .filter(found -> found.getName().equals(name))
            .findFirst()
            .orElseThrow();
    dialog.setActiveTab(tab);
    return tab;
  }

  /** Everything that the dialog's labels and texts say. */
  String text() {
    return text(shell);
  }

  static String text(Control root) {
    return String.join(
        "\n",
        Stream.of(
                Ui.findAll(root, Label.class).stream().map(Label::getText),
                Ui.findAll(root, Text.class).stream().map(Text::getText),
                Ui.findAll(root, StyledText.class).stream().map(StyledText::getText))
            .flatMap(texts -> texts)
            .toList());
  }

  void awaitText(String words) {
    try {
      Ui.waitUntil(words, () -> text().contains(words));
    } catch (AssertionError e) {
      throw new AssertionError(e.getMessage() + " in:\n" + text(), e);
    }
  }

  /** The control that follows the label. */
  public <T extends Control> T field(String label, Class<T> type) {
    List<Control> all = Ui.findAll(shell, Control.class);
    return all.stream()
        .dropWhile(it -> !(it instanceof Label name && plain(name.getText()).startsWith(label)))
        .filter(type::isInstance)
        .map(type::cast)
        .findFirst()
        .orElseThrow();
  }

  static Button button(Control root, String label) {
    return Ui.findAll(root, Button.class).stream()
        .filter(button -> plain(button.getText()).equals(label))
        .findFirst()
        .orElseThrow();
  }

  public static void press(Control root, String label) {
    button(root, label).notifyListeners(SWT.Selection, null);
  }

  private static String plain(String label) {
    return label.replace("&", "");
  }
}
