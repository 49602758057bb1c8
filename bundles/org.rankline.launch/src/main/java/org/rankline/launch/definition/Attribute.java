package org.rankline.launch.definition;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.rankline.launch.definition.xml.BoundedRegex;
import org.rankline.launch.definition.xml.XmlElement;

/** A setting that a definition declares. */
public final class Attribute {
  private final XmlElement node;

  Attribute(XmlElement node) {
    this.node = node;
  }

  public XmlElement node() {
    return node;
  }

  public String name() {
    return node.get("name");
  }

  /** One of string, integer, boolean and choice. */
  String type() {
    return node.has("type") ? node.get("type") : "string";
  }

  public boolean visible() {
    return node.flag("visible", true);
  }

  boolean readOnly() {
    return node.flag("readOnly", false);
  }

  String description() {
    return node.textOf("description").strip();
  }

  String defaultValue() {
    return node.first("value").map(XmlElement::text).orElse(node.textOf("default"));
  }

  int min() {
    return node.number("min", 0);
  }

  int max() {
    return node.number("max", Integer.MAX_VALUE);
  }

  /** The fixed choices; one may be empty. */
  public List<String> choices() {
    return items("choice");
  }

  private List<String> items(String tag) {
    return node.first(tag)
        .map(list -> Arrays.stream(list.text().split(",", -1)).map(String::strip).toList())
        .orElse(List.of());
  }

  public boolean isChecked(String value) {
    return value.equalsIgnoreCase("true")
        || node.has("translateBooleanAs")
            && value.equals(node.get("translateBooleanAs").split(",", -1)[0]);
  }

  /** The text that the definition wants in place of a tick or a choice, if any. */
  public Optional<String> translate(String value) {
    if (node.has("translateBooleanAs")) {
      String[] texts = (node.get("translateBooleanAs") + ",").split(",", -1);
      return Optional.of(texts[isChecked(value) ? 0 : 1]);
    }
    if (type().equals("boolean") && value.matches("(?i)true|false")) {
      return Optional.of(value.toLowerCase(Locale.ROOT));
    }
    int index = choices().indexOf(value);
    List<String> stored = items("translateChoiceAs");
    return index < 0
        ? Optional.empty()
        : Optional.of(index < stored.size() ? stored.get(index) : value);
  }

  /** What is wrong with a value that the user gave. */
  public Optional<String> problem(String value) {
    if (value.isEmpty()) {
      return Optional.empty();
    }
    if (type().equals("integer")
        && !(value.matches("-?\\d{1,18}")
            && Long.parseLong(value) >= node.number("min", Integer.MIN_VALUE)
            && (!node.has("max") || Long.parseLong(value) <= max()))) {
      return Optional.of(
          "must be a whole number"
              + (node.has("min") ? " from " + min() : "")
              + (node.has("max") ? " up to " + max() : ""));
    }
    if (type().equals("boolean")
        && !value.matches("(?i)true|false")
        && !Arrays.asList(node.get("translateBooleanAs").split(",")).contains(value)) {
      return Optional.of("must be true or false");
    }
    for (XmlElement validator : node.all("validator")) {
      for (XmlElement regex : validator.all("regex")) {
        if (BoundedRegex.match(
                BoundedRegex.compile(BoundedRegex.source(regex), regex.get("flags")),
                value,
                regex.line())
            .isEmpty()) {
          return Optional.of(
              validator
                  .first("error-message")
                  .map(message -> message.text().strip())
                  .orElse("must match " + BoundedRegex.source(regex)));
        }
      }
    }
    return Optional.empty();
  }
}
