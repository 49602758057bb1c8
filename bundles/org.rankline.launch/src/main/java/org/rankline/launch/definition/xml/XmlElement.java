package org.rankline.launch.definition.xml;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** An element of a definition, with the line on which it stands. */
public record XmlElement(
    String tag, Map<String, String> attributes, String text, List<XmlElement> children, int line) {
  public String get(String name) {
    return attributes.getOrDefault(name, "");
  }

  public boolean has(String name) {
    return attributes.containsKey(name);
  }

  public boolean flag(String name, boolean absent) {
    return has(name) ? Set.of("true", "1").contains(get(name).strip()) : absent;
  }

  public int number(String name, int absent) {
    return get(name).strip().matches("-?\\d{1,9}") ? Integer.parseInt(get(name).strip()) : absent;
  }

  public List<XmlElement> all(String name) {
    return children.stream().filter(child -> child.tag.equals(name)).toList();
  }

  public Optional<XmlElement> first(String name) {
    return children.stream().filter(child -> child.tag.equals(name)).findFirst();
  }

  public String textOf(String name) {
    return first(name).map(XmlElement::text).orElse("");
  }

  /** This element and everything below it. */
  public Stream<XmlElement> tree() {
    return Stream.concat(Stream.of(this), children.stream().flatMap(XmlElement::tree));
  }
}
