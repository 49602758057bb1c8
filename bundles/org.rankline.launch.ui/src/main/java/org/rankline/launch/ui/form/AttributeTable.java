package org.rankline.launch.ui.form;

import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.viewers.ArrayContentProvider;
import org.eclipse.jface.viewers.CellEditor;
import org.eclipse.jface.viewers.CheckboxTableViewer;
import org.eclipse.jface.viewers.ColumnLabelProvider;
import org.eclipse.jface.viewers.EditingSupport;
import org.eclipse.jface.viewers.TableViewerColumn;
import org.eclipse.jface.viewers.TextCellEditor;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;
import org.rankline.launch.definition.Widget;
import org.rankline.launch.definition.command.LaunchCommands;
import org.rankline.launch.ui.widgets.TabControls;

/** A definition's table of attributes, such as Open MPI's parameters. A tick marks a set one. */
final class AttributeTable {
  private final Composite root;
  private final Text filter;
  private final CheckboxTableViewer viewer;

  @SuppressWarnings("NullAway.Init")
  private LaunchCommands model;

  private List<String> rows = List.of();

  AttributeTable(Composite parent, BiConsumer<String, String> edit) {
    root = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().applyTo(root);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(root);
    filter = new Text(root, SWT.SEARCH | SWT.ICON_CANCEL);
    TabControls.name(filter, "Filter by name");
    filter.setMessage("Filter by name");
    GridDataFactory.fillDefaults().applyTo(filter);
    filter.addModifyListener(event -> fill());
    viewer = CheckboxTableViewer.newCheckList(root, SWT.BORDER | SWT.FULL_SELECTION);
    viewer.setUseHashlookup(true);
    viewer.setContentProvider(ArrayContentProvider.getInstance());
    viewer.getTable().setHeaderVisible(true);
    GridDataFactory.fillDefaults().grab(true, false).hint(300, 170).applyTo(viewer.getTable());
    viewer.addCheckStateListener(
        event -> {
          String name = (String) event.getElement();
          edit.accept(name, event.getChecked() ? model.value(name) : null);
        });
    TabControls.name(viewer.getTable(), "Attributes; F2 edits a value");
    viewer
        .getTable()
        .addListener(
            SWT.KeyDown,
            event -> {
              if (event.keyCode == SWT.F2 && !viewer.getSelection().isEmpty()) {
                viewer.editElement(viewer.getStructuredSelection().getFirstElement(), 1);
              }
            });
    column("Name", 280, name -> name);
    CellEditor editor = new TextCellEditor(viewer.getTable());
    column("Value", 160, name -> model.value(name))
        .setEditingSupport(
            new EditingSupport(viewer) {
              @Override
              protected CellEditor getCellEditor(Object name) {
                return editor;
              }

              @Override
              protected boolean canEdit(Object name) {
                return true;
              }

              @Override
              protected Object getValue(Object name) {
                return model.value((String) name);
              }

              @Override
              protected void setValue(Object name, Object value) {
                if (!value.equals(getValue(name))) {
                  edit.accept((String) name, (String) value);
                }
              }
            });
    column("Description", 300, name -> model.description(name).replaceAll("\\s+", " "));
  }

  private TableViewerColumn column(String title, int width, UnaryOperator<String> text) {
    TableViewerColumn column = new TableViewerColumn(viewer, SWT.NONE);
    column.getColumn().setText(title);
    column.getColumn().setWidth(width);
    column.setLabelProvider(
        ColumnLabelProvider.createTextProvider(name -> text.apply((String) name)));
    return column;
  }

  Composite control() {
    return root;
  }

  void show(LaunchCommands current, Widget widget) {
    model = current;
    rows = model.rows(widget);
    fill();
  }

  private void fill() {
    String wanted = filter.getText().strip().toLowerCase(Locale.ROOT);
    List<String> shown =
        rows.stream().filter(name -> name.toLowerCase(Locale.ROOT).contains(wanted)).toList();
    Object[] set = model.values().keySet().toArray();
    if (shown.equals(viewer.getInput())) {
      viewer.update(viewer.getCheckedElements(), null);
      viewer.update(set, null);
    } else {
      viewer.setInput(shown);
    }
    viewer.setCheckedElements(set);
  }
}
