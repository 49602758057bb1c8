package org.rankline.app;

import java.util.function.Consumer;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.layout.RowLayoutFactory;
import org.eclipse.jface.resource.DeviceResourceManager;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.jface.resource.ResourceManager;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.graphics.Font;
import org.eclipse.swt.layout.RowData;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.ui.IWorkbenchCommandConstants;
import org.rankline.ui.Icons;

/** The first screen: three questions, each with a button that runs the command for it. */
final class WelcomePane {
  private final Consumer<String> commands;
  private final ScrolledComposite scroller;
  private final Composite page;
  private final ResourceManager resources;

  WelcomePane(Composite parent, Consumer<String> commands) {
    this.commands = commands;
    scroller = new ScrolledComposite(parent, SWT.V_SCROLL);
    page = new Composite(scroller, SWT.NONE);
    resources = new DeviceResourceManager(page.getDisplay());
    page.addDisposeListener(event -> resources.dispose());
    GridLayoutFactory.fillDefaults().numColumns(2).margins(24, 16).spacing(16, 20).applyTo(page);
    Label title = text(page, "Welcome to Rankline", bold(7));
    GridDataFactory.fillDefaults().span(2, 1).applyTo(title);

    Composite record =
        job(
            "record",
            "Why is my MPI program slow?",
            "Run it unmodified, here or on a cluster, and see who waited for whom.");
    button(record, "Re&cord My Program...", "org.rankline.app.record");
    Composite measure =
        job(
            "measure",
            "Is this cluster's network healthy?",
            "Measure latency and bandwidth, on this machine or through a scheduler.");
    button(measure, "&Measure My Network...", "org.rankline.app.measure");
    Composite open =
        job("open", "What is in this trace?", "Read a CLOG, SLOG or OTF2 file. This needs no MPI.");
    button(open, "&Open a Trace...", "org.rankline.trace.ui.openTrace");
    button(open, "Open the &Sample", "org.rankline.app.openSample");

    new Label(page, SWT.NONE);
    Composite more = row(page);
    button(more, "Read the Manua&l", IWorkbenchCommandConstants.HELP_HELP_CONTENTS);

    scroller.setContent(page);
    scroller.setExpandHorizontal(true);
    scroller.setExpandVertical(true);
    scroller.setShowFocusedControl(true);
    scroller.addListener(
        SWT.Resize,
        event ->
            scroller.setMinHeight(page.computeSize(scroller.getClientArea().width, SWT.DEFAULT).y));
  }

  void setFocus() {
    page.setFocus();
  }

  /** Returns the row for the job's buttons. */
  private Composite job(String icon, String question, String answer) {
    Label picture = new Label(page, SWT.NONE);
    picture.setImage(resources.create(Icons.named(WelcomePane.class, icon)));
    GridDataFactory.swtDefaults().align(SWT.BEGINNING, SWT.BEGINNING).applyTo(picture);
    Composite column = new Composite(page, SWT.NONE);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(column);
    GridLayoutFactory.fillDefaults().spacing(0, 4).applyTo(column);
    text(column, question, bold(2));
    text(column, answer, JFaceResources.getDialogFont());
    return row(column);
  }

  private static Composite row(Composite parent) {
    Composite row = new Composite(parent, SWT.NONE);
    RowLayoutFactory.fillDefaults().wrap(true).spacing(8).applyTo(row);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(row);
    return row;
  }

  private Font bold(int larger) {
    return resources.create(
        JFaceResources.getDialogFontDescriptor().setStyle(SWT.BOLD).increaseHeight(larger));
  }

  private static Label text(Composite parent, String text, Font font) {
    Label label = new Label(parent, SWT.WRAP);
    label.setText(text);
    label.setFont(font);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(label);
    return label;
  }

  private void button(Composite row, String label, String command) {
    Button button = new Button(row, SWT.PUSH);
    button.setText(label);
    button.setLayoutData(
        new RowData(button.computeSize(SWT.DEFAULT, SWT.DEFAULT).x + 20, SWT.DEFAULT));
    button.addListener(SWT.Selection, event -> commands.accept(command));
  }
}
