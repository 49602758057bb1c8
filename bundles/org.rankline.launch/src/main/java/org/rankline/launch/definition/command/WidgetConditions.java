package org.rankline.launch.definition.command;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.rankline.launch.definition.Widget;
import org.rankline.launch.definition.xml.XmlElement;

/** Judges the rules by which a definition shows and enables widgets, on the values of a launch. */
record WidgetConditions(LaunchCommands control) {
  /** Whether the widget and its parents meet all rules of the one tag and none of the other. */
  boolean allows(@Nullable Widget widget, String yes, String no) {
    return widget == null
        || allows(widget.parent(), yes, no)
            && widget
                .node()
                .first("control-state")
                .or(() -> widget.node().first("text-control-state"))
                .map(
                    state ->
                        state.all(yes).stream().allMatch(this::holds)
                            && state.all(no).stream().noneMatch(this::holds))
                .orElse(true);
  }

  private boolean holds(XmlElement rule) {
    if (rule.has("button")) {
      return rule.flag("selected", true)
          == control
              .definition()
              .widgets()
              .anyMatch(widget -> isSelected(widget, rule.get("button")));
    }
    if (rule.has("attribute")) {
      String name = rule.get("attribute");
      return control.value(name).equals(rule.get("value"))
          || control
              .definition()
              .attribute(name)
              .flatMap(attribute -> attribute.translate(control.value(name)))
              .equals(Optional.of(rule.get("value")));
    }
    return switch (rule.tag()) {
      case "or" -> rule.children().stream().anyMatch(this::holds);
      case "not" -> rule.children().stream().noneMatch(this::holds);
      default -> rule.children().stream().allMatch(this::holds);
    };
  }

  private boolean isSelected(Widget widget, String button) {
    return widget.node().get("buttonId").equals(button)
        ? control.isChecked(widget.attribute())
        : widget.node().all("button").stream()
            .anyMatch(
                one ->
                    one.get("buttonId").equals(button)
                        && one.get("title").equals(control.value(widget.attribute())));
  }
}
