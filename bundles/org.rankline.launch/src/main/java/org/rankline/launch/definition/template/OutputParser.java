package org.rankline.launch.definition.template;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.rankline.launch.definition.xml.BoundedRegex;
import org.rankline.launch.definition.xml.XmlElement;

/** Runs one of a command's parsers over its output, changing the attributes of a scope. */
public final class OutputParser {
  /** A throw action has fired. */
  public static final class Thrown extends Exception {
    private static final long serialVersionUID = 1L;

    Thrown(String message) {
      super(message);
    }
  }

  /** The objects that a target has written to, and how often each action has run. */
  private record Target(
      XmlElement node, List<Map<String, Object>> objects, Map<XmlElement, Integer> runs) {}

  private record Match(Target target, XmlElement node, Pattern pattern) {}

  private final XmlElement parser;
  private final AttributeScope scope;

  public OutputParser(XmlElement parser, AttributeScope scope) {
    this.parser = parser;
    this.scope = scope;
  }

  public void run(String output) throws Thrown {
    List<Target> targets =
        parser.all("target").stream()
            .map(node -> new Target(node, new ArrayList<>(), new java.util.IdentityHashMap<>()))
            .toList();
    List<Match> matches =
        targets.stream()
            .flatMap(
                target ->
                    target.node().all("match").stream()
                        .map(
                            match ->
                                new Match(target, match, pattern(match.all("expression").get(0)))))
            .toList();
    for (String segment : segments(output)) {
      if (exits("exit-on", segment)) {
        break;
      }
      handle(segment, matches);
      if (exits("exit-after", segment)) {
        break;
      }
    }
    for (Target target : targets) {
      finish(target);
    }
  }

  private Pattern pattern(XmlElement expression) {
    return BoundedRegex.compile(
        MarkedText.plain(scope.resolve(BoundedRegex.source(expression))), expression.get("flags"));
  }

  private boolean exits(String tag, String segment) {
    return parser
        .first(tag)
        .flatMap(exit -> BoundedRegex.match(pattern(exit), segment, exit.line()))
        .isPresent();
  }

  private List<String> segments(String output) {
    String delimiter =
        parser.get("delim").length() == 1
            ? parser.get("delim")
            : parser.get("delim").translateEscapes();
    String quoted = Pattern.quote(delimiter);
    String text = MarkedText.plain(delimiter.equals("\n") ? output.replace("\r\n", "\n") : output);
    List<String> segments =
        List.of(
            text.split(parser.flag("includeDelim", false) ? "(?<=" + quoted + ")" : quoted, -1));
    int save = parser.number("save", 0);
    if (!parser.flag("all", false) || save <= 0) {
      return segments;
    }
    List<String> filled = segments.stream().filter(segment -> !segment.isEmpty()).toList();
    return filled.subList(Math.max(0, filled.size() - save), filled.size());
  }

  private void handle(String segment, List<Match> matches) throws Thrown {
    for (Match match : matches) {
      Optional<Matcher> groups = BoundedRegex.match(match.pattern(), segment, match.node().line());
      if (groups.isPresent()) {
        for (XmlElement action : actions(match.node())) {
          act(action, next(match.target(), action), groups.get());
        }
        return;
      }
    }
  }

  /**
   * The object for an action: the referenced attribute, or else the k-th new one on the action's
   * k-th run.
   */
  private Map<String, Object> next(Target target, XmlElement action) {
    int index = target.node().has("ref") ? 0 : target.runs().merge(action, 1, Integer::sum) - 1;
    if (index == target.objects().size()) {
      target.objects().add(target.node().has("ref") ? referenced(target.node()) : new HashMap<>());
    }
    return target.objects().get(index);
  }

  private Map<String, Object> referenced(XmlElement target) {
    String name = MarkedText.plain(scope.resolve(target.get("ref")));
    if (!scope.names().contains(name)) {
      throw new IllegalArgumentException(
          "The target in line "
              + target.line()
              + " of the definition names an unknown attribute, "
              + name
              + ".");
    }
    return scope.fields(name);
  }

  private static List<XmlElement> actions(XmlElement parent) {
    return parent.children().stream()
        .filter(child -> Set.of("set", "add", "append", "throw").contains(child.tag()))
        .toList();
  }

  private void act(XmlElement action, Map<String, Object> object, @Nullable Matcher groups)
      throws Thrown {
    if (action.tag().equals("throw")) {
      throw new Thrown(MarkedText.plain(scope.resolve(action.get("message"))));
    }
    String field = action.get("field");
    List<Object> entries =
        action.all("entry").stream()
            .map(entry -> entry(entry, object, groups))
            .filter(Objects::nonNull)
            .toList();
    List<Object> all = new ArrayList<>();
    if (action.tag().equals("add")) {
      if (object.get(field) instanceof List<?> old) {
        all.addAll(old);
      }
      all.addAll(entries);
      object.put(field, all);
    } else if (action.tag().equals("append")) {
      Optional.ofNullable(object.get(field)).ifPresent(all::add);
      all.addAll(entries);
      object.put(
          field,
          all.stream().map(Object::toString).collect(Collectors.joining(action.get("separator"))));
    } else if (!entries.isEmpty()) {
      object.put(field, entries.get(0));
    }
  }

  private @Nullable Object entry(
      XmlElement entry, Map<String, Object> object, @Nullable Matcher groups) {
    if (entry.has("value")) {
      return operand(entry.get("value"), object);
    }
    int group = entry.number("valueGroup", entry.number("valueIndex", 0));
    return groups == null || group < 0 || group > groups.groupCount() ? null : groups.group(group);
  }

  private @Nullable Object operand(String source, Map<String, Object> object) {
    Object value =
        source.startsWith("#")
            ? object.get(source.substring(1))
            : MarkedText.plain(scope.resolve(source));
    if (value instanceof String text && text.matches("(?i)true|false")) {
      return Boolean.valueOf(text);
    }
    if (value instanceof String text && text.matches("[-+]?\\d{1,9}")) {
      return Integer.valueOf(text);
    }
    return value;
  }

  private void finish(Target target) throws Thrown {
    boolean refers = target.node().has("ref");
    Collection<Map<String, Object>> objects = refers ? target.objects() : merged(target);
    boolean any = false;
    for (Map<String, Object> object : objects) {
      for (XmlElement test : target.node().all("test")) {
        any |= test(test, object);
      }
    }
    if (!any) {
      for (XmlElement otherwise : target.node().all("else")) {
        actAll(otherwise, refers ? referenced(target.node()) : new HashMap<>());
      }
    }
    if (!refers) {
      for (Map<String, Object> object : objects) {
        String name = String.valueOf(object.get("name"));
        if (!scope.names().contains(name)) {
          scope.fields(name).putAll(object);
        }
      }
    }
  }

  private static Collection<Map<String, Object>> merged(Target target) {
    Map<Object, Map<String, Object>> byName = new LinkedHashMap<>();
    for (Map<String, Object> object : target.objects()) {
      if (object.get("name") == null) {
        continue;
      }
      Map<String, Object> into =
          byName.computeIfAbsent(object.get("name"), name -> new HashMap<>());
      object.forEach(
          (field, value) -> {
            Object old = into.put(field, value);
            if (old != null
                && !old.equals(value)
                && !target.node().flag("allowOverwrites", false)) {
              throw new IllegalArgumentException(
                  "The target in line "
                      + target.node().line()
                      + " of the definition found two values for "
                      + field
                      + " of "
                      + object.get("name")
                      + ".");
            }
          });
    }
    return byName.values();
  }

  private boolean test(XmlElement test, Map<String, Object> object) throws Thrown {
    String op = test.get("op");
    boolean holds;
    if (test.all("value").size() == 2) {
      holds =
          compare(
              op,
              operand(test.all("value").get(0).text(), object),
              operand(test.all("value").get(1).text(), object));
    } else {
      holds = op.equals("AND");
      for (XmlElement inner : test.all("test")) {
        holds = op.equals("AND") ? holds && test(inner, object) : holds || test(inner, object);
      }
    }
    if (op.equals("NOT")) {
      return !holds;
    }
    for (XmlElement branch : holds ? List.of(test) : test.all("else")) {
      actAll(branch, object);
    }
    return holds;
  }

  private void actAll(XmlElement parent, Map<String, Object> object) throws Thrown {
    for (XmlElement action : actions(parent)) {
      act(action, object, null);
    }
  }

  private static boolean compare(String op, @Nullable Object left, @Nullable Object right) {
    if (op.equals("EQ") || left == null || right == null) {
      return op.equals("EQ") && Objects.equals(left, right);
    }
    int order =
        left instanceof Integer a && right instanceof Integer b
            ? a.compareTo(b)
            : left.toString().compareTo(right.toString());
    return order == 0 ? op.endsWith("E") : order < 0 == op.startsWith("L");
  }
}
