package org.rankline.launch.ui.form;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.custom.CTabItem;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;
import org.rankline.launch.definition.TabPage;
import org.rankline.launch.definition.Widget;
import org.rankline.launch.definition.command.LaunchCommands;
import org.rankline.launch.ui.widgets.TabControls;

/** A definition's launch tab, in SWT. It shows a {@link LaunchCommands}, and reports each edit. */
public final class DefinitionForm {
  private static final int FIELD_WIDTH = 150;
  private static final int LONG_LABEL = 32;

  private final CTabFolder pages;
  private final BiConsumer<String, String> edited;
  private final List<Runnable> updates = new ArrayList<>();
  private final List<Runnable> resizes = new ArrayList<>();
  private LaunchCommands model;
  private int ranks;
  private boolean updating;

  /** {@code edited} gets an attribute's name and its value, or null for its default. */
  public DefinitionForm(Composite parent, LaunchCommands model, BiConsumer<String, String> edited) {
    this.model = model;
    this.edited = edited;
    pages = new CTabFolder(parent, SWT.BORDER);
    for (TabPage page : model.definition().pages()) {
      ScrolledComposite scroller = new ScrolledComposite(pages, SWT.V_SCROLL);
      Composite body = new Composite(scroller, SWT.NONE);
      GridLayoutFactory.swtDefaults().numColumns(page.columns()).applyTo(body);
      page.widgets().forEach(widget -> add(body, widget));
      scroller.setContent(body);
      scroller.setExpandHorizontal(true);
      scroller.setExpandVertical(true);
      Runnable resize =
          () -> scroller.setMinHeight(body.computeSize(scroller.getClientArea().width, -1).y);
      scroller.addListener(SWT.Resize, event -> resize.run());
      resizes.add(resize);
      item(pages, page.title(), scroller);
    }
    if (pages.getItemCount() < 2) {
      pages.setTabHeight(0);
    }
  }

  public void dispose() {
    pages.dispose();
  }

  /** Brings every widget up to date with a model of the same definition. */
  public void show(LaunchCommands current, int rankCount) {
    model = current;
    ranks = rankCount;
    if (!rankAttribute().isEmpty()) {
      model.set(rankAttribute(), String.valueOf(ranks));
    }
    updating = true;
    try {
      updates.forEach(Runnable::run);
    } finally {
      updating = false;
    }
    resizes.forEach(Runnable::run);
  }

  private void edit(String attribute, String value) {
    if (!updating && !attribute.isEmpty()) {
      edited.accept(attribute, value);
    }
  }

  private static void item(CTabFolder folder, String title, Composite content) {
    CTabItem item = new CTabItem(folder, SWT.NONE);
    item.setText(plain(title));
    item.setControl(content);
    folder.setSelection(0);
  }

  private void add(Composite parent, Widget widget) {
    var control =
        switch (widget.kind()) {
          case GROUP, PANEL -> panel(parent, widget);
          case TABS -> tabs(parent, widget);
          case LABEL -> label(parent, widget);
          case TEXT, SPINNER, BROWSE -> isRanks(widget) ? ranks(parent) : text(parent, widget);
          case CHECKBOX, RADIO -> tick(parent, widget);
          case COMBO, BUTTON_GROUP -> isRanks(widget) ? ranks(parent) : combo(parent, widget);
          case TABLE -> table(parent, widget);
        };
    ((GridData) control.getLayoutData()).horizontalSpan = widget.span();
    if (isRanks(widget)) {
      return;
    }
    if (widget.children().isEmpty()) {
      control.setToolTipText(plain(model.tooltip(widget)));
    }
    updates.add(
        () -> {
          control.setVisible(model.isVisible(widget));
          control.setEnabled(model.isEnabled(widget));
        });
  }

  /** A parallel environment holds a name beside the count, and so stays the user's. */
  private String rankAttribute() {
    String name = model.definition().rankAttribute();
    return name.endsWith(".pe") ? "" : name;
  }

  private boolean isRanks(Widget widget) {
    return !widget.attribute().isEmpty() && widget.attribute().equals(rankAttribute());
  }

  private Text ranks(Composite parent) {
    Text text = field(new Text(parent, SWT.BORDER));
    text.setEnabled(false);
    updates.add(() -> text.setText(ranks + " (from Ranks)"));
    return text;
  }

  private Composite panel(Composite parent, Widget widget) {
    boolean framed = widget.kind() == Widget.Kind.GROUP && !widget.title().isBlank();
    Composite panel =
        framed
            ? TabControls.group(parent, plain(widget.title()), widget.columns())
            : new Composite(parent, SWT.NONE);
    if (!framed) {
      GridLayoutFactory.fillDefaults().numColumns(widget.columns()).spacing(8, 5).applyTo(panel);
      GridDataFactory.fillDefaults().grab(true, false).applyTo(panel);
    }
    widget.children().forEach(child -> add(panel, child));
    return panel;
  }

  private Composite tabs(Composite parent, Widget widget) {
    CTabFolder folder = new CTabFolder(parent, SWT.BORDER);
    widget.children().forEach(child -> item(folder, child.title(), panel(folder, child)));
    GridDataFactory.fillDefaults().grab(true, false).applyTo(folder);
    return folder;
  }

  private Label label(Composite parent, Widget widget) {
    Label label = new Label(parent, SWT.WRAP);
    boolean wraps = model.text(widget).length() > LONG_LABEL;
    GridDataFactory.swtDefaults()
        .align(SWT.FILL, SWT.CENTER)
        .grab(wraps, false)
        .hint(wraps ? 2 * FIELD_WIDTH : SWT.DEFAULT, SWT.DEFAULT)
        .applyTo(label);
    label.setText(plain(model.text(widget)));
    updates.add(
        () -> {
          String now = plain(model.text(widget));
          if (!now.equals(label.getText())) {
            label.setText(now);
            label.requestLayout();
          }
        });
    return label;
  }

  private Text text(Composite parent, Widget widget) {
    Text text = field(new Text(parent, SWT.BORDER | (widget.readOnly() ? SWT.READ_ONLY : 0)));
    if (widget.kind() == Widget.Kind.BROWSE) {
      text.setMessage("A path on the target");
    } else if (((GridLayout) parent.getLayout()).numColumns <= 2) {
      // Wider grids have a column of descriptions.
      text.setMessage(plain(model.tooltip(widget)));
    }
    text.addModifyListener(event -> edit(widget.attribute(), text.getText()));
    updates.add(
        () -> {
          if (!text.getText().equals(model.text(widget))) {
            text.setText(model.text(widget));
          }
        });
    return text;
  }

  private Button tick(Composite parent, Widget widget) {
    Button button = new Button(parent, widget.kind() == Widget.Kind.RADIO ? SWT.RADIO : SWT.CHECK);
    button.setText(plain(widget.title()));
    GridDataFactory.swtDefaults().applyTo(button);
    button.addListener(
        SWT.Selection, event -> edit(widget.attribute(), String.valueOf(button.getSelection())));
    updates.add(() -> button.setSelection(model.isChecked(widget.attribute())));
    return button;
  }

  private Combo combo(Composite parent, Widget widget) {
    boolean closed = widget.readOnly() || widget.kind() == Widget.Kind.BUTTON_GROUP;
    Combo combo = field(new Combo(parent, closed ? SWT.READ_ONLY : SWT.DROP_DOWN));
    combo.addModifyListener(event -> edit(widget.attribute(), combo.getText()));
    combo.addListener(SWT.MouseVerticalWheel, event -> event.doit = combo.isFocusControl());
    updates.add(
        () -> {
          String[] items = model.choices(widget).toArray(String[]::new);
          if (!Arrays.equals(items, combo.getItems())) {
            combo.setItems(items);
          }
          String value = model.value(widget.attribute());
          if (!combo.getText().equals(value)) {
            combo.deselectAll();
            combo.setText(value);
          }
        });
    return combo;
  }

  private Composite table(Composite parent, Widget widget) {
    AttributeTable table = new AttributeTable(parent, this::edit);
    updates.add(() -> table.show(model, widget));
    return table.control();
  }

  private static <T extends org.eclipse.swt.widgets.Control> T field(T control) {
    TabControls.stretch(control, FIELD_WIDTH);
    return control;
  }

  /** Files wrap and indent their texts as XML, not for the screen. */
  private static String plain(String text) {
    return LegacyActionTools.escapeMnemonics(text.strip().replaceAll("(\\s|\\\\n|\\\\t)+", " "));
  }
}
