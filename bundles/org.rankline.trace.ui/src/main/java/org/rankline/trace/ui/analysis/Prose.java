package org.rankline.trace.ui.analysis;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Link;
import org.rankline.trace.ui.Access;

/** A scrolling pane of texts and links that wrap to its width. */
final class Prose {
  private static final int LINE = 20;

  private final ScrolledComposite scroller;
  private final Composite body;

  Prose(Composite parent, int columns) {
    scroller = new ScrolledComposite(parent, SWT.V_SCROLL);
    body = new Composite(scroller, SWT.NONE);
    GridLayoutFactory.fillDefaults()
        .numColumns(columns)
        .margins(10, 8)
        .spacing(12, 4)
        .applyTo(body);
    scroller.setContent(body);
    scroller.setExpandHorizontal(true);
    scroller.setExpandVertical(true);
    scroller.setShowFocusedControl(true);
    scroller.addListener(SWT.Resize, event -> reflow());
  }

  /** Makes the pane itself a stop of the Tab key, so that texts without a link can be scrolled. */
  void admit(String name) {
    Access.admit(body, () -> name);
    body.addListener(SWT.KeyDown, this::scroll);
  }

  private void scroll(Event event) {
    int page = scroller.getClientArea().height * 3 / 4;
    int line = event.widget == body ? LINE : 0;
    int down =
        switch (event.keyCode) {
          case SWT.ARROW_UP -> -line;
          case SWT.ARROW_DOWN -> line;
          case SWT.PAGE_UP -> -page;
          case SWT.PAGE_DOWN -> page;
          default -> 0;
        };
    scroller.setOrigin(0, Math.max(0, scroller.getOrigin().y + down));
  }

  Control control() {
    return scroller;
  }

  void clear() {
    for (Control child : body.getChildren()) {
      child.dispose();
    }
    scroller.setOrigin(0, 0);
  }

  /** Call it once all is added. */
  void reflow() {
    scroller.setMinHeight(body.computeSize(scroller.getClientArea().width, SWT.DEFAULT).y);
    body.layout(true);
  }

  /** Adds a text that keeps its width. */
  Label figure(String text) {
    Label label = label(body, SWT.RIGHT);
    label.setText(text);
    GridDataFactory.fillDefaults().applyTo(label);
    return label;
  }

  Label text(String text) {
    Label label = label(body, SWT.WRAP);
    label.setText(LegacyActionTools.escapeMnemonics(text));
    return wrapped(label);
  }

  /** A part of a link, and what a click on it does. */
  record Anchor(String text, Runnable action) {}

  Link link(String text, Runnable action) {
    return link(List.of(new Anchor(text, action)));
  }

  Link link(List<Anchor> anchors) {
    Link link = new Link(body, SWT.NONE);
    link.setText(
        IntStream.range(0, anchors.size())
            .mapToObj(i -> "<a href=\"" + i + "\">" + plain(anchors.get(i).text) + "</a>")
            .collect(Collectors.joining("   ·   ")));
    // The action may replace the link, which must outlive its own event.
    link.addListener(
        SWT.Selection,
        event -> {
          int index = anchors.size() == 1 ? 0 : Integer.parseInt(event.text);
          link.getDisplay().asyncExec(anchors.get(index).action);
        });
    link.addListener(SWT.KeyDown, this::scroll);
    return wrapped(link);
  }

  /** A link has no escape for its markup, so an invisible space breaks what looks like a tag. */
  private static String plain(String text) {
    return LegacyActionTools.escapeMnemonics(text).replace("<", "<\u200b");
  }

  private static <T extends Control> T wrapped(T control) {
    GridDataFactory.fillDefaults().grab(true, false).hint(60, SWT.DEFAULT).applyTo(control);
    return control;
  }

  /**
   * A label of its parent's colour, which the dark theme gives only to those near a view's root.
   */
  static Label label(Composite parent, int style) {
    Label label = new Label(parent, style);
    label.setData("style", "background-color: inherit");
    return label;
  }

  static <T extends Control> T bold(T control) {
    control.setFont(JFaceResources.getFontRegistry().getBold(JFaceResources.DIALOG_FONT));
    return control;
  }

  /** Leaves room above these. */
  static void apart(Control... controls) {
    for (Control control : controls) {
      ((GridData) control.getLayoutData()).verticalIndent = 8;
    }
  }
}
