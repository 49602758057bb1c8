package org.rankline.launch.definition;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rankline.launch.definition.xml.XmlElement;

/**
 * A part of the launch tab, free of any toolkit. {@link
 * org.rankline.launch.definition.command.LaunchCommands} gives its current text, choices and state.
 */
public final class Widget {
  /**
   * What to draw. GROUP has a frame and PANEL none; the children of TABS are panels with titles.
   */
  public enum Kind {
    GROUP,
    PANEL,
    TABS,
    LABEL,
    TEXT,
    CHECKBOX,
    RADIO,
    SPINNER,
    COMBO,
    BROWSE,
    BUTTON_GROUP,
    TABLE
  }

  private static final Set<String> TAGS =
      Set.of("composite", "tab-folder", "item", "widget", "browse", "button-group", "viewer");

  private final XmlElement node;
  private final @Nullable Widget parent;
  private final List<Widget> children;

  private Widget(XmlElement node, @Nullable Widget parent) {
    this.node = node;
    this.parent = parent;
    this.children = below(node, this);
  }

  static List<Widget> below(XmlElement node, @Nullable Widget parent) {
    return node.children().stream()
        .filter(child -> TAGS.contains(child.tag()))
        .map(child -> new Widget(child, parent))
        .toList();
  }

  static int columnsOf(XmlElement node) {
    return node.first("layout")
        .flatMap(layout -> layout.children().stream().findFirst())
        .map(
            layout ->
                layout.tag().equals("grid-layout")
                    ? layout.number("numColumns", 1)
                    : layout.get("type").contains("VERTICAL")
                        ? 1
                        : (int)
                            node.children().stream()
                                .filter(child -> TAGS.contains(child.tag()))
                                .count())
        .filter(count -> count > 0)
        .orElse(1);
  }

  public XmlElement node() {
    return node;
  }

  public @Nullable Widget parent() {
    return parent;
  }

  Stream<Widget> tree() {
    return Stream.concat(Stream.of(this), children.stream().flatMap(Widget::tree));
  }

  public Kind kind() {
    return switch (node.tag().equals("widget") ? node.get("type") : node.tag()) {
      case "composite", "item" -> node.flag("group", false) ? Kind.GROUP : Kind.PANEL;
      case "tab-folder" -> Kind.TABS;
      case "label" -> Kind.LABEL;
      case "checkbox" -> Kind.CHECKBOX;
      case "radiobutton" -> Kind.RADIO;
      case "spinner" -> Kind.SPINNER;
      case "combo" -> Kind.COMBO;
      case "browse" -> Kind.BROWSE;
      case "button-group" -> Kind.BUTTON_GROUP;
      case "viewer" -> Kind.TABLE;
      default -> Kind.TEXT;
    };
  }

  /** The caption of a group, tab or button. */
  public String title() {
    return node.has("title") ? node.get("title") : node.textOf("title").strip();
  }

  /** The attribute that this widget edits, or empty. */
  public String attribute() {
    return node.get("attribute");
  }

  /**
   * Whether the widget only shows text. For a combo: whether its list is closed, which one read
   * from the target never is.
   */
  public boolean readOnly() {
    return node.first("dynamic-text").isPresent()
        || kind() != Kind.BROWSE
            && node.flag("readOnly", false)
            && node.first("items-from").isEmpty();
  }

  /** The number of columns in which a container lays out its children. */
  public int columns() {
    return columnsOf(node);
  }

  /**
   * The number of its parent's columns that this widget takes. A browse field is a text and a
   * button, so at least two.
   */
  public int span() {
    return kind() == Kind.BROWSE
        ? span("text-layout-data") + span("button-layout-data")
        : span("layout-data");
  }

  private int span(String tag) {
    return Math.max(
        1,
        node.first(tag)
            .flatMap(data -> data.first("grid-data"))
            .map(grid -> grid.number("horizontalSpan", 1))
            .orElse(1));
  }

  public List<Widget> children() {
    return children;
  }
}
