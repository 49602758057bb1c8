package org.rankline.trace.ui.messages;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Link;
import org.rankline.trace.analysis.messages.Metric;
import org.rankline.trace.analysis.messages.TrafficSummary;
import org.rankline.trace.ui.Access;

/** The controls of the Messages view, side by side or, in a narrow view, one above the other. */
final class MessagesPanel {
  private static final String[] METRICS = {"Messages", "Bytes", "Rate"};
  private static final int NARROW = 900;
  private static final int TALL = 380;
  private static final int MARGIN = 8;
  private static final int CHOICE_WIDTH = 230;

  final MatrixCanvas matrix;
  final SizeCanvas sizes;
  final CollectivesPane collectives;
  final CommunicatorChoice communicator;

  private final Composite parent;
  private final Composite bar;
  private final Combo metric;
  private final Label heading;
  private final Link links;
  private final SashForm sash;
  private final Label readout;
  private final Label notes;
  private ChartCanvas used;
  private List<Offer> offers = List.of();

  /** A link. */
  record Offer(String text, IAction action) {}

  /** Controls that run {@code refresh} when the user wants to see something else. */
  MessagesPanel(Composite parent, ChartCanvas.Host host, Runnable refresh) {
    this.parent = parent;
    GridLayoutFactory.fillDefaults().spacing(0, 2).margins(0, 2).applyTo(parent);
    bar = new Composite(parent, SWT.NONE);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(bar);
    metric = new Combo(bar, SWT.READ_ONLY);
    metric.setItems(METRICS);
    metric.setToolTipText("What the colours show");
    metric.select(0);
    Access.name(metric, metric::getToolTipText);
    metric.addListener(SWT.Selection, event -> refresh.run());
    GridDataFactory.swtDefaults().applyTo(metric);
    communicator = new CommunicatorChoice(bar, refresh);
    GridDataFactory.swtDefaults().hint(CHOICE_WIDTH, SWT.DEFAULT).applyTo(communicator.control());
    heading = new Label(bar, SWT.WRAP);
    GridDataFactory.swtDefaults().align(SWT.FILL, SWT.CENTER).grab(true, false).applyTo(heading);
    links = new Link(bar, SWT.NONE);
    links.addListener(
        SWT.Selection, event -> offers.get(Integer.parseInt(event.text)).action().run());
    sash = new SashForm(parent, SWT.HORIZONTAL);
    GridDataFactory.fillDefaults().grab(true, true).applyTo(sash);
    matrix = new MatrixCanvas(sash, host, refresh);
    sizes = new SizeCanvas(sash, host);
    collectives = new CollectivesPane(sash);
    sash.setWeights(3, 3, 4);
    used = matrix;
    readout = line(SWT.NONE);
    notes = line(SWT.WRAP);
    arrange();
    parent.addListener(SWT.Resize, event -> arrange());
    // A view behind another counts nothing, and catches up when it is shown.
    heading.addListener(SWT.Paint, event -> parent.getDisplay().asyncExec(refresh));
  }

  private Label line(int style) {
    Label label = new Label(parent, style);
    GridDataFactory.fillDefaults().grab(true, false).indent(MARGIN, 0).applyTo(label);
    return label;
  }

  private void arrange() {
    int width = parent.getSize().x;
    boolean narrow = width < NARROW;
    sash.setOrientation(narrow && parent.getSize().y >= TALL ? SWT.VERTICAL : SWT.HORIZONTAL);
    GridLayoutFactory.fillDefaults()
        .numColumns(narrow ? 2 : 4)
        .margins(MARGIN, 0)
        .spacing(MARGIN, 2)
        .applyTo(bar);
    GridDataFactory.swtDefaults()
        .align(SWT.FILL, SWT.CENTER)
        .grab(narrow, false)
        .span(narrow ? 2 : 1, 1)
        .applyTo(links);
    ((GridData) heading.getLayoutData()).horizontalSpan = narrow ? 2 : 1;
    parent.layout(true, true);
  }

  boolean isVisible() {
    return !heading.isDisposed() && heading.isVisible();
  }

  Metric metric() {
    return Metric.values()[metric.getSelectionIndex()];
  }

  /** Shows the parts that have something to show, and offers the metrics that are known. */
  void showParts(TrafficSummary traffic, boolean withCollectives) {
    boolean any = traffic != null && traffic.total().count() > 0;
    boolean withSizes = any && traffic.hasSizes();
    if (any) {
      int known = !withSizes ? 1 : traffic.hasDurations() ? METRICS.length : METRICS.length - 1;
      if (metric.getItemCount() != known) {
        int chosen = Math.min(known - 1, metric.getSelectionIndex());
        metric.setItems(Arrays.copyOf(METRICS, known));
        metric.select(chosen);
      }
    }
    metric.setEnabled(withSizes);
    // A layout resizes the matrix, which leads back here; so all parts are settled before it.
    boolean changed = show(matrix.canvas, any || !withCollectives);
    changed |= show(sizes.canvas, withSizes);
    changed |= show(collectives.box, withCollectives);
    if (changed) {
      sash.layout(true);
    }
  }

  /** Returns whether that changed anything. */
  private static boolean show(Control part, boolean visible) {
    boolean changes = part.getVisible() != visible;
    part.setVisible(visible);
    return changes;
  }

  void setHeading(String text) {
    put(heading, text);
  }

  /** Tells what is under the cursor, if this is the chart that had the keyboard last. */
  void readOut(ChartCanvas chart) {
    used = chart.canvas.isFocusControl() ? chart : used;
    if (chart == used) {
      readout.setText(chart.describeCursor().replace("\n", "  ·  "));
      readout.setToolTipText(chart.describeCursor());
    }
  }

  void setNotes(List<String> sentences) {
    ((GridData) notes.getLayoutData()).exclude = sentences.isEmpty();
    notes.setVisible(!sentences.isEmpty());
    put(notes, String.join(" ", sentences));
  }

  /** Shows those whose actions are enabled. */
  void setOffers(List<Offer> all) {
    offers = all;
    String text =
        IntStream.range(0, all.size())
            .filter(i -> all.get(i).action().isEnabled())
            .mapToObj(i -> "<a href=\"" + i + "\">" + all.get(i).text() + "</a>")
            .collect(Collectors.joining("    "));
    if (!text.equals(links.getText())) {
      links.setText(text);
      links.requestLayout();
    }
  }

  private static void put(Label label, String text) {
    String plain = text.replace("&", "&&");
    if (!plain.equals(label.getText())) {
      label.setText(plain);
      label.requestLayout();
    }
  }
}
