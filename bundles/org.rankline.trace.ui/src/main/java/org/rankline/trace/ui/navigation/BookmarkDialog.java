package org.rankline.trace.ui.navigation;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.eclipse.jface.dialogs.Dialog;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.dialogs.InputDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.TableItem;
import org.rankline.trace.model.Times;
import org.rankline.trace.service.navigation.Bookmark;
import org.rankline.trace.service.navigation.TypedTime;

/** Lists a trace's bookmarks, to go to, edit or remove. */
final class BookmarkDialog extends Dialog {
  private static final int EDIT = IDialogConstants.CLIENT_ID;
  private static final int REMOVE = EDIT + 1;

  private final PlaceMemory memory;
  private final Consumer<Bookmark> visit;
  private Table table;

  BookmarkDialog(Shell parent, PlaceMemory memory, Consumer<Bookmark> visit) {
    super(parent);
    this.memory = memory;
    this.visit = visit;
  }

  /** The bookmark with the note that the user types, or null if they cancel. */
  static Bookmark askNote(Shell parent, String title, Bookmark mark) {
    InputDialog dialog =
        new InputDialog(
            parent, title, "Note for " + TypedTime.text(mark.range()) + ":", mark.note(), null);
    return dialog.open() == OK ? new Bookmark(mark.range(), dialog.getValue().strip()) : null;
  }

  @Override
  protected boolean isResizable() {
    return true;
  }

  @Override
  protected Control createDialogArea(Composite parent) {
    getShell().setText("Bookmarks");
    Composite area = (Composite) super.createDialogArea(parent);
    new Label(area, SWT.NONE)
        .setText("Press B in the timeline to bookmark the selection or the pointer's time.");
    table = new Table(area, SWT.BORDER | SWT.FULL_SELECTION);
    table.setHeaderVisible(true);
    GridDataFactory.fillDefaults()
        .grab(true, true)
        .hint(convertWidthInCharsToPixels(90), convertHeightInCharsToPixels(14))
        .applyTo(table);
    for (String title : List.of("Time", "Length", "Note")) {
      new TableColumn(table, SWT.LEFT).setText(title);
    }
    table.addListener(SWT.DefaultSelection, event -> buttonPressed(OK));
    table.addListener(
        SWT.KeyDown,
        event -> {
          if (event.keyCode == SWT.DEL || event.keyCode == SWT.F2) {
            buttonPressed(event.keyCode == SWT.DEL ? REMOVE : EDIT);
          }
        });
    return area;
  }

  @Override
  protected void createButtonsForButtonBar(Composite parent) {
    createButton(parent, EDIT, "&Edit Note...", false);
    createButton(parent, REMOVE, "&Remove", false);
    createButton(parent, CANCEL, IDialogConstants.CLOSE_LABEL, false);
    createButton(parent, OK, "&Go To", true);
    fill(0);
  }

  private void fill(int selected) {
    table.removeAll();
    for (Bookmark mark : memory.bookmarks()) {
      long length = mark.range().length();
      TableItem item = new TableItem(table, SWT.NONE);
      item.setText(
          new String[] {
            Times.instant(mark.range().from()),
            length == 0 ? "" : Times.duration(length),
            mark.note()
          });
      item.setData(mark);
    }
    Arrays.stream(table.getColumns()).forEach(TableColumn::pack);
    table.setSelection(Math.min(selected, table.getItemCount() - 1));
    table.setFocus();
    for (int id : new int[] {EDIT, REMOVE, OK}) {
      getButton(id).setEnabled(table.getItemCount() > 0);
    }
  }

  @Override
  protected void buttonPressed(int id) {
    int index = table.getSelectionIndex();
    if (id == CANCEL) {
      cancelPressed();
    } else if (index >= 0) {
      Bookmark mark = (Bookmark) table.getItem(index).getData();
      if (id == OK) {
        okPressed();
        visit.accept(mark);
        return;
      }
      Bookmark edited = id == EDIT ? askNote(getShell(), "Edit Bookmark", mark) : null;
      if (id == REMOVE || edited != null) {
        memory.replace(mark, edited);
        fill(index);
      }
    }
  }
}
