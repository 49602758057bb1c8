package org.rankline.launch.definition;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Attributes by name, each a map of fields, and the substitution of references to them. */
final class Scope {
  static final Pattern REFERENCE = Pattern.compile("\\$\\{ptp_rm:([^#{}]*)#?([^{}]*)}");
  static final String JOB = "@jobId";
  private static final int MAX_DEPTH = 32;
  private static final int MAX_WORK = 16 << 20;

  private final Map<String, Map<String, Object>> objects = new LinkedHashMap<>();

  Scope copy() {
    Scope copy = new Scope();
    objects.forEach((name, fields) -> copy.objects.put(name, new HashMap<>(fields)));
    return copy;
  }

  Set<String> names() {
    return objects.keySet();
  }

  /** The fields of an attribute, which is made if need be. */
  Map<String, Object> fields(String name) {
    return objects.computeIfAbsent(
        name, key -> new HashMap<>(key.equals(JOB) ? Map.of() : Map.of("name", key)));
  }

  Object field(String name, String field) {
    return objects.getOrDefault(name, Map.of()).get(field);
  }

  void set(String name, Object value) {
    fields(name).put("value", value);
  }

  /** An attribute's value with references resolved and no marks. */
  String value(String name) {
    return Text.plain(resolve(Objects.toString(field(name, "value"), "")));
  }

  List<String> list(String name) {
    return field(name, "value") instanceof List<?> list
        ? list.stream().map(item -> Text.plain(item.toString())).distinct().toList()
        : List.of();
  }

  String resolve(String text) {
    return resolve(text, 0, new long[1]);
  }

  private String resolve(String text, int depth, long[] work) {
    work[0] += text.length();
    return REFERENCE
        .matcher(text)
        .replaceAll(
            reference -> {
              if (depth > MAX_DEPTH || work[0] > MAX_WORK) {
                throw new IllegalArgumentException(
                    "The attribute "
                        + reference.group(1)
                        + " refers to itself, or grows without bound.");
              }
              String value =
                  Objects.toString(
                      field(
                          reference.group(1),
                          reference.group(2).isEmpty() ? "value" : reference.group(2)),
                      "");
              return Matcher.quoteReplacement(
                  Text.fit(resolve(value, depth + 1, work), text, reference.start()));
            });
  }

  /** The text of an arg or input element. */
  String arg(Node arg) {
    if (!arg.flag("resolve", true)) {
      return arg.text();
    }
    String text = resolve(arg.text());
    if (!arg.has("isUndefinedIfMatches")) {
      return text;
    }
    String pattern = arg.get("isUndefinedIfMatches").strip();
    if (arg.has("attribute")) {
      return field(arg.get("attribute"), "value") == null
              || Regex.matches(pattern, value(arg.get("attribute")), arg.line())
          ? ""
          : text;
    }
    return Regex.matches(Text.plain(resolve(pattern)), Text.plain(text).strip(), arg.line())
        ? ""
        : text;
  }

  String joined(List<Node> args) {
    return args.stream()
        .map(this::arg)
        .filter(text -> !text.isEmpty())
        .collect(Collectors.joining(" "));
  }

  List<String> words(Node command) {
    return command.all("arg").stream()
        .flatMap(arg -> Text.words(arg(arg)).stream())
        .collect(Collectors.toCollection(ArrayList::new));
  }
}
