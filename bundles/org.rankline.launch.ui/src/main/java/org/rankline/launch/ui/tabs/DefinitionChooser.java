package org.rankline.launch.ui.tabs;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.FileDialog;
import org.jspecify.annotations.Nullable;
import org.rankline.launch.definition.Definition;
import org.rankline.launch.ui.config.DefinitionCatalog;
import org.rankline.launch.ui.config.TargetField;
import org.rankline.launch.ui.widgets.BackgroundTask;
import org.rankline.launch.ui.widgets.TabControls;

/** The list of resource managers, with the buttons that import and remove one. */
final class DefinitionChooser {
  private final Combo list;
  private final Button remove;
  private final BackgroundTask work;
  private final Consumer<DefinitionCatalog> loaded;
  private final Runnable changed;
  private final List<String> ids = new ArrayList<>();
  private @Nullable DefinitionCatalog catalog;
  private String chosen = "";

  /** Fills a row of three columns. {@code loaded} gets each new catalog. */
  DefinitionChooser(Composite row, Consumer<DefinitionCatalog> loaded, Runnable changed) {
    this.loaded = loaded;
    this.changed = changed;
    list = new Combo(row, SWT.READ_ONLY);
    TabControls.name(list, "Resource manager");
    TabControls.stretch(list, 140);
    list.addListener(
        SWT.Selection,
        event -> {
          chosen = ids.get(list.getSelectionIndex());
          enableRemove();
          changed.run();
        });
    TabControls.button(row, "&Import...", this::chooseFile);
    remove = TabControls.button(row, "Remove...", this::askToRemove);
    remove.setToolTipText("Removes an imported resource manager");
    remove.setEnabled(false);
    work = new BackgroundTask(row);
  }

  void load(Consumer<String> failed) {
    work.start(
        "Reading resource managers", progress -> DefinitionCatalog.load(), this::adopt, failed);
  }

  String chosen() {
    return chosen;
  }

  void show(String id) {
    chosen = id;
    if (catalog != null) {
      ids.clear();
      ids.addAll(catalog.ids());
      if (!ids.contains(chosen)) {
        ids.add(chosen);
      }
      list.setItems(ids.stream().map(catalog::label).toArray(String[]::new));
      list.select(ids.indexOf(chosen));
      enableRemove();
    }
  }

  private void enableRemove() {
    remove.setEnabled(catalog != null && catalog.isImported(chosen));
  }

  private void adopt(DefinitionCatalog fresh) {
    catalog = fresh;
    show(chosen);
    loaded.accept(fresh);
  }

  private void choose(String id, DefinitionCatalog fresh) {
    chosen = id;
    adopt(fresh);
    changed.run();
  }

  private void chooseFile() {
    FileDialog dialog = new FileDialog(list.getShell(), SWT.OPEN);
    dialog.setText("Import a PTP Target System Configuration");
    dialog.setFilterExtensions(new String[] {"*.xml;*.XML", "*"});
    String file = dialog.open();
    if (file != null) {
      importFile(Path.of(file));
    }
  }

  void importFile(Path file) {
    Consumer<String> refuse = reason -> ImportDialog.refuse(list.getShell(), file, reason);
    work.start(
        "Reading " + file.getFileName(),
        progress -> Definition.load(file),
        definition -> {
          if (ImportDialog.accepts(list.getShell(), file, definition)) {
            work.start(
                "Importing " + file.getFileName(),
                progress ->
                    Map.entry(DefinitionCatalog.keep(file, definition), DefinitionCatalog.load()),
                imported -> choose(imported.getKey(), imported.getValue()),
                refuse);
          }
        },
        refuse);
  }

  private void askToRemove() {
    String id = chosen;
    String title = "Remove Resource Manager";
    String question =
        "Remove Rankline's copy of \""
            + list.getText()
            + "\"? Launch configurations and commands that name it will not run until it is imported again.";
    int answer =
        MessageDialog.open(
            MessageDialog.QUESTION,
            list.getShell(),
            title,
            LegacyActionTools.escapeMnemonics(question),
            SWT.NONE,
            "&Remove",
            IDialogConstants.CANCEL_LABEL);
    if (answer == 0) {
      work.start(
          "Removing " + id,
          progress -> {
            DefinitionCatalog.remove(id);
            return DefinitionCatalog.load();
          },
          rest -> choose(TargetField.DEFINITION.fallback(), rest),
          reason -> MessageDialog.openError(list.getShell(), title, reason));
    }
  }
}
