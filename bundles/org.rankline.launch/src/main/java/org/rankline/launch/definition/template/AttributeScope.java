package org.rankline.launch.definition.template;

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
import org.jspecify.annotations.Nullable;
import org.rankline.launch.definition.xml.BoundedRegex;
import org.rankline.launch.definition.xml.XmlElement;

/** Attributes by name, each a map of fields, and the substitution of references to them. */
public final class AttributeScope {
  public static final Pattern REFERENCE = Pattern.compile("\\$\\{ptp_rm:([^#{}]*)#?([^{}]*)}");
  public static final String JOB = "@jobId";
  private static final int MAX_DEPTH = 32;
  private static final int MAX_WORK = 16 << 20;

  private final Map<String, Map<String, Object>> objects = new LinkedHashMap<>();

  public AttributeScope copy() {
    AttributeScope copy = new AttributeScope();
    objects.forEach((name, fields) -> copy.objects.put(name, new HashMap<>(fields)));
    return copy;
  }

  public Set<String> names() {
    return objects.keySet();
  }

  /** The fields of an attribute, which is made if need be. */
  public Map<String, Object> fields(String name) {
    return objects.computeIfAbsent(
        name, key -> new HashMap<>(key.equals(JOB) ? Map.of() : Map.of("name", key)));
  }

  public @Nullable Object field(String name, String field) {
    return objects.getOrDefault(name, Map.of()).get(field);
  }

  public void set(String name, @Nullable Object value) {
    fields(name).put("value", value);
  }

  /** An attribute's value with references resolved and no marks. */
  public String value(String name) {
    return MarkedText.plain(resolve(Objects.toString(field(name, "value"), "")));
  }

  public List<String> list(String name) {
    return field(name, "value") instanceof List<?> list
        ? list.stream().map(item -> MarkedText.plain(item.toString())).distinct().toList()
        : List.of();
  }

  public String resolve(String text) {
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
                  MarkedText.fit(resolve(value, depth + 1, work), text, reference.start()));
            });
  }

  /** The text of an arg or input element. */
  String arg(XmlElement arg) {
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
              || BoundedRegex.matches(pattern, value(arg.get("attribute")), arg.line())
          ? ""
          : text;
    }
    return BoundedRegex.matches(
            MarkedText.plain(resolve(pattern)), MarkedText.plain(text).strip(), arg.line())
        ? ""
        : text;
  }

  public String joined(List<XmlElement> args) {
    return args.stream()
        .map(this::arg)
        .filter(text -> !text.isEmpty())
        .collect(Collectors.joining(" "));
  }

  public List<String> words(XmlElement command) {
    return command.all("arg").stream()
        .flatMap(arg -> MarkedText.words(arg(arg)).stream())
        .collect(Collectors.toCollection(ArrayList::new));
  }
}
