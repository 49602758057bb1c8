package org.rankline.trace.ui.editor;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.layout.RowLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Link;
import org.eclipse.swt.widgets.ProgressBar;
import org.eclipse.ui.PlatformUI;

/** A strip above the timeline for progress, a warning or a failure, with links to act on it. */
final class Banner {
  private static final int STEPS = 200;

  private final Composite strip;
  private final Label icon;
  private final Label message;
  private final Link line;
  private final ProgressBar bar;
  private final Composite links;
  private List<Offer> lineOffers = List.of();

  /** Something that the user can do about the message. */
  record Offer(String text, Runnable action) {}

  Banner(Composite parent) {
    strip = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(4).margins(8, 5).spacing(8, 0).applyTo(strip);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(strip);
    icon = new Label(strip, SWT.NONE);
    GridDataFactory.swtDefaults().align(SWT.BEGINNING, SWT.BEGINNING).applyTo(icon);
    Composite texts = new Composite(strip, SWT.NONE);
    GridLayoutFactory.fillDefaults().spacing(0, 2).applyTo(texts);
    GridDataFactory wrapping =
        GridDataFactory.fillDefaults().grab(true, false).hint(100, SWT.DEFAULT);
    wrapping.applyTo(texts);
    message = new Label(texts, SWT.WRAP);
    wrapping.applyTo(message);
    line = new Link(texts, SWT.NONE);
    wrapping.applyTo(line);
    line.addListener(
        SWT.Selection, event -> lineOffers.get(Integer.parseInt(event.text)).action.run());
    bar = new ProgressBar(strip, SWT.NONE);
    bar.setMaximum(STEPS);
    GridDataFactory.swtDefaults().hint(180, SWT.DEFAULT).applyTo(bar);
    links = new Composite(strip, SWT.NONE);
    RowLayoutFactory.fillDefaults().spacing(12).applyTo(links);
    GridDataFactory.swtDefaults().align(SWT.END, SWT.BEGINNING).applyTo(links);
    hide();
  }

  /** Shows a text with one of {@link ISharedImages}. */
  void show(String image, String text, Offer... offers) {
    icon.setImage(PlatformUI.getWorkbench().getSharedImages().getImage(image));
    message.setText(LegacyActionTools.escapeMnemonics(text));
    for (Control link : links.getChildren()) {
      link.dispose();
    }
    for (Offer offer : offers) {
      Link link = new Link(links, SWT.NONE);
      link.setText("<a>" + offer.text + "</a>");
      // The action may replace the link, which must outlive its own event.
      link.addListener(SWT.Selection, event -> link.getDisplay().asyncExec(offer.action));
    }
    reveal(message, !text.isEmpty());
    reveal(line, false);
    reveal(bar, false);
    reveal(strip, true);
  }

  /** Adds a line of links to what is shown. Their texts are markup, so none may be a user's. */
  void addLine(List<Offer> offers) {
    lineOffers = offers;
    line.setText(
        IntStream.range(0, offers.size())
            .mapToObj(i -> "<a href=\"" + i + "\">" + offers.get(i).text + "</a>")
            .collect(Collectors.joining("  ·  ")));
    reveal(line, !offers.isEmpty());
  }

  /** Adds a bar to what is shown, or moves it. */
  void showProgress(double fraction) {
    bar.setSelection((int) (fraction * STEPS));
    if (!bar.getVisible()) {
      reveal(bar, true);
    }
  }

  void hide() {
    reveal(strip, false);
  }

  private void reveal(Control control, boolean visible) {
    control.setVisible(visible);
    ((GridData) control.getLayoutData()).exclude = !visible;
    strip.getParent().layout(true, true);
  }
}
