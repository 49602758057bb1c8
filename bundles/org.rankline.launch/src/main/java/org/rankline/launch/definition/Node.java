package org.rankline.launch.definition;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** An element of a definition, with the line on which it stands. */
record Node(
    String tag, Map<String, String> attributes, String text, List<Node> children, int line) {
  String get(String name) {
    return attributes.getOrDefault(name, "");
  }

  boolean has(String name) {
    return attributes.containsKey(name);
  }

  boolean flag(String name, boolean absent) {
    return has(name) ? Set.of("true", "1").contains(get(name).strip()) : absent;
  }

  int number(String name, int absent) {
    return get(name).strip().matches("-?\\d{1,9}") ? Integer.parseInt(get(name).strip()) : absent;
  }

  List<Node> all(String name) {
    return children.stream().filter(child -> child.tag.equals(name)).toList();
  }

  Optional<Node> first(String name) {
    return children.stream().filter(child -> child.tag.equals(name)).findFirst();
  }

  String textOf(String name) {
    return first(name).map(Node::text).orElse("");
  }

  /** This element and everything below it. */
  Stream<Node> tree() {
    return Stream.concat(Stream.of(this), children.stream().flatMap(Node::tree));
  }
}
