package org.rankline.trace.ui.legend;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.jface.resource.ImageDescriptor;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.jface.resource.LocalResourceManager;
import org.eclipse.jface.viewers.ArrayContentProvider;
import org.eclipse.jface.viewers.CheckboxTableViewer;
import org.eclipse.jface.viewers.ColumnLabelProvider;
import org.eclipse.jface.viewers.ICheckStateProvider;
import org.eclipse.jface.viewers.TableViewerColumn;
import org.eclipse.jface.viewers.Viewer;
import org.eclipse.jface.viewers.ViewerComparator;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.PaletteData;
import org.eclipse.swt.graphics.RGB;
import org.eclipse.swt.widgets.ColorDialog;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.ui.IWorkbenchPartSite;
import org.rankline.trace.Shape;
import org.rankline.trace.Tally;
import org.rankline.trace.Times;
import org.rankline.trace.index.Trace;
import org.rankline.trace.render.Colors;
import org.rankline.trace.ui.PartCommands;
import org.rankline.trace.ui.SwtColors;
import org.rankline.trace.ui.TraceSession;

/** A sortable table of a session's categories, with a check box and a colour for each. */
final class LegendTable {
  private static final int SWATCH = 14;

  private final CheckboxTableViewer viewer;
  private final LocalResourceManager resources;
  private TraceSession session;

  LegendTable(Composite parent, IWorkbenchPartSite site) {
    viewer = CheckboxTableViewer.newCheckList(parent, SWT.MULTI | SWT.FULL_SELECTION);
    resources = new LocalResourceManager(JFaceResources.getResources(), control());
    viewer.getTable().setHeaderVisible(true);
    viewer.setContentProvider(ArrayContentProvider.getInstance());
    viewer.setCheckStateProvider(
        new ICheckStateProvider() {
          @Override
          public boolean isChecked(Object tally) {
            return !session.look().isHidden(((Tally) tally).category());
          }

          @Override
          public boolean isGrayed(Object tally) {
            return false;
          }
        });
    viewer.addCheckStateListener(
        event ->
            session.setLook(
                session
                    .look()
                    .withHidden(((Tally) event.getElement()).category(), !event.getChecked())));
    addColumn(
        "Name",
        SWT.LEFT,
        this::name,
        Comparator.comparing(this::name, String.CASE_INSENSITIVE_ORDER));
    addColumn(
        "Count",
        SWT.RIGHT,
        tally -> String.format(Locale.ROOT, "%,d", tally.count()),
        descending(Tally::count));
    addColumn(
        "Inclusive",
        SWT.RIGHT,
        tally -> time(tally, tally.inclusive()),
        descending(Tally::inclusive));
    addColumn(
        "Exclusive",
        SWT.RIGHT,
        tally -> time(tally, tally.exclusive()),
        descending(Tally::exclusive));
    viewer.getTable().getColumn(3).notifyListeners(SWT.Selection, new Event());
    IAction recolor = new PartCommands(site).add("changeColor", this::chooseColor);
    viewer.addDoubleClickListener(event -> recolor.run());
    MenuManager menu = new MenuManager();
    menu.add(recolor);
    control().setMenu(menu.createContextMenu(control()));
  }

  Control control() {
    return viewer.getControl();
  }

  /** Shows the categories of this session, or none for null. */
  void show(TraceSession other) {
    viewer.setInput(List.of());
    session = other;
    if (other != null) {
      viewer.setInput(other.overview().totals());
      for (TableColumn column : viewer.getTable().getColumns()) {
        column.pack();
      }
    }
  }

  void refresh() {
    viewer.refresh();
  }

  private void addColumn(
      String title, int style, Function<Tally, String> text, Comparator<Tally> order) {
    TableViewerColumn column = new TableViewerColumn(viewer, style);
    column.getColumn().setText(title);
    column.setLabelProvider(
        ColumnLabelProvider.createTextImageProvider(
            tally -> text.apply((Tally) tally),
            tally -> style == SWT.LEFT ? swatch((Tally) tally) : null));
    column.getColumn().addListener(SWT.Selection, event -> sort(column.getColumn(), order));
  }

  private void sort(TableColumn column, Comparator<Tally> order) {
    Table table = viewer.getTable();
    boolean reverse = table.getSortColumn() == column && table.getSortDirection() == SWT.DOWN;
    table.setSortColumn(column);
    table.setSortDirection(reverse ? SWT.UP : SWT.DOWN);
    viewer.setComparator(
        new ViewerComparator() {
          @Override
          public int compare(Viewer source, Object one, Object other) {
            return (reverse ? order.reversed() : order).compare((Tally) one, (Tally) other);
          }
        });
  }

  private static Comparator<Tally> descending(ToLongFunction<Tally> figure) {
    return Comparator.comparingLong(figure).reversed();
  }

  private String name(Tally tally) {
    return session.look().name(tally.category());
  }

  private String time(Tally tally, long nanos) {
    return session.overview().categories().get(tally.category()).shape() == Shape.STATE
        ? Times.duration(nanos)
        : "";
  }

  private Image swatch(Tally tally) {
    return resources.get(new Swatch(session.look().color(tally.category())));
  }

  private void chooseColor() {
    if (viewer.getStructuredSelection().getFirstElement() instanceof Tally first) {
      ColorDialog dialog = new ColorDialog(control().getShell());
      dialog.setText("Colour of " + name(first));
      dialog.setRGB(SwtColors.of(session.look().color(first.category())).getRGB());
      Trace before = session.trace();
      RGB chosen = dialog.open();
      if (chosen != null && session != null && session.trace() == before) {
        for (Object tally : viewer.getStructuredSelection().toList()) {
          session.setLook(
              session.look().withColor(((Tally) tally).category(), SwtColors.of(chosen)));
        }
      }
    }
  }

  /** A square of one colour. Equal ones share their image. */
  private static final class Swatch extends ImageDescriptor {
    private final int color;

    Swatch(int color) {
      this.color = color;
    }

    @Override
    public ImageData getImageData(int zoom) {
      int size = SWATCH * zoom / 100;
      ImageData data = new ImageData(size, size, 24, new PaletteData(0xff0000, 0xff00, 0xff));
      for (int y = 0; y < size; y++) {
        for (int x = 0; x < size; x++) {
          boolean rim = x == 0 || y == 0 || x == size - 1 || y == size - 1;
          data.setPixel(x, y, rim ? Colors.edge(color) : color);
        }
      }
      return data;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Swatch swatch && swatch.color == color;
    }

    @Override
    public int hashCode() {
      return color;
    }
  }
}
