package org.rankline.launch.definition.command;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rankline.core.Failures;
import org.rankline.launch.definition.Attribute;
import org.rankline.launch.definition.Definition;
import org.rankline.launch.definition.Widget;
import org.rankline.launch.definition.request.LaunchRequest;
import org.rankline.launch.definition.request.Placement;
import org.rankline.launch.definition.step.JobState;
import org.rankline.launch.definition.step.ParsedOutput;
import org.rankline.launch.definition.step.Step;
import org.rankline.launch.definition.step.Submission;
import org.rankline.launch.definition.template.AttributeScope;
import org.rankline.launch.definition.template.MarkedText;
import org.rankline.launch.definition.xml.XmlElement;

/**
 * The attribute values of one launch, and the commands that follow from them. A value that cannot
 * be used is refused with an {@link IllegalArgumentException} whose message is meant for the user.
 * Not safe for several threads.
 */
public final class LaunchCommands {
  private static final Pattern OPTION_LIST =
      Pattern.compile("(?i).*(args|arguments|options|\\.pe)");

  private final Definition definition;
  private final Map<String, String> values = new LinkedHashMap<>();

  /** Defaults, and what the start-up commands have found. */
  private final AttributeScope base = new AttributeScope();

  private final Set<String> discovered = new LinkedHashSet<>();

  /** The attributes as the form shows them, until the next change. */
  private @Nullable AttributeScope shown;

  /** Starts from the definition's defaults and the values that the user has set. */
  public LaunchCommands(Definition definition, Map<String, String> values) {
    this.definition = definition;
    for (Attribute attribute : definition.attributes()) {
      Map<String, Object> fields = base.fields(attribute.name());
      fields.putAll(attribute.node().attributes());
      for (String field : List.of("description", "tooltip", "choice", "default")) {
        attribute.node().first(field).ifPresent(node -> fields.put(field, node.text()));
      }
      fields.put(
          "value",
          attribute
              .node()
              .first("value")
              .or(() -> attribute.node().first("default"))
              .map(XmlElement::text)
              .orElse(null));
    }
    List.of(AttributeScope.JOB, "stdout_remote_path", "stderr_remote_path").forEach(base::fields);
    values.forEach(this::set);
  }

  public Definition definition() {
    return definition;
  }

  /** The values that the user has set. In a table, these are the ticked rows. */
  public Map<String, String> values() {
    return Collections.unmodifiableMap(values);
  }

  /** Sets a value, or with null goes back to the default. A tick is "true" or "false". */
  public void set(String name, @Nullable String value) {
    shown = null;
    if (value == null) {
      values.remove(name);
      return;
    }
    if (!isKnown(name)) {
      throw new IllegalArgumentException(unknown(name));
    }
    values.put(name, value);
  }

  private boolean isKnown(String name) {
    return definition.attribute(name).isPresent()
        || discovered.contains(name)
        || discovered.isEmpty() && discovers();
  }

  private boolean discovers() {
    return definition.control().all("start-up-command").stream()
        .flatMap(XmlElement::tree)
        .anyMatch(node -> node.tag().equals("target") && !node.has("ref"));
  }

  private String unknown(String name) {
    return definition.name()
        + " has no attribute '"
        + name
        + "'. It has: "
        + definition.attributes().stream()
            .filter(Attribute::visible)
            .map(Attribute::name)
            .collect(Collectors.joining(", "))
        + ".";
  }

  /** The user's value or else the default, with references unresolved. */
  public String value(String name) {
    return values.getOrDefault(name, Objects.toString(base.field(name, "value"), ""));
  }

  public boolean isChecked(String name) {
    return definition
        .attribute(name)
        .map(attribute -> attribute.isChecked(value(name)))
        .orElse(value(name).equals("true"));
  }

  /** What an attribute, declared or discovered, is for. */
  public String description(String name) {
    return Stream.of("description", "tooltip")
        .map(field -> Objects.toString(base.field(name, field), "").strip())
        .filter(text -> !text.isEmpty())
        .findFirst()
        .orElse("");
  }

  /** The items of a combo or the labels of a button group. */
  public List<String> choices(Widget widget) {
    if (widget.kind() == Widget.Kind.BUTTON_GROUP) {
      return widget.node().all("button").stream().map(button -> button.get("title")).toList();
    }
    return widget
        .node()
        .first("items-from")
        .map(from -> base.list(from.text().strip()))
        .orElseGet(
            () ->
                definition.attribute(widget.attribute()).map(Attribute::choices).orElse(List.of()));
  }

  /** The values on offer for an attribute, such as the queues that a start-up command has found. */
  List<String> choices(String name) {
    return definition
        .widgets()
        .filter(widget -> widget.attribute().equals(name))
        .findFirst()
        .map(this::choices)
        .orElseGet(() -> definition.attribute(name).map(Attribute::choices).orElse(List.of()));
  }

  /** The attributes that a table lists. */
  public List<String> rows(Widget table) {
    Set<String> rows = new LinkedHashSet<>();
    for (XmlElement items : table.node().all("items")) {
      if (items.flag("allPredefined", false)) {
        definition.attributes().stream()
            .filter(Attribute::visible)
            .forEach(attribute -> rows.add(attribute.name()));
      }
      if (items.flag("allDiscovered", false)) {
        rows.addAll(discovered);
        values.keySet().stream()
            .filter(name -> definition.attribute(name).isEmpty())
            .forEach(rows::add);
      }
      items.all("include").stream()
          .map(item -> item.text().strip())
          .filter(base.names()::contains)
          .forEach(rows::add);
      items.all("exclude").forEach(item -> rows.remove(item.text().strip()));
    }
    return table.node().flag("sort", true)
        ? rows.stream().sorted(String.CASE_INSENSITIVE_ORDER).toList()
        : List.copyOf(rows);
  }

  private List<String> ticked(Widget table) {
    return rows(table).stream()
        .filter(name -> values.containsKey(name) || table.node().flag("initialAllChecked", true))
        .toList();
  }

  /** The fixed or dynamic text of a widget; else its attribute's value; else its title. */
  public String text(Widget widget) {
    XmlElement node = widget.node();
    if (node.first("dynamic-text").isEmpty() && node.first("fixed-text").isEmpty()) {
      return widget.attribute().isEmpty() ? widget.title() : value(widget.attribute());
    }
    try {
      AttributeScope scope = shown == null ? scope() : shown;
      shown = scope;
      return MarkedText.plain(
              node.first("dynamic-text")
                  .map(text -> scope.joined(text.all("arg")))
                  .orElseGet(() -> scope.resolve(node.textOf("fixed-text"))))
          .strip();
    } catch (IllegalArgumentException e) {
      return Failures.describe(e);
    }
  }

  public String tooltip(Widget widget) {
    try {
      return widget
          .node()
          .first("tooltip")
          .map(tip -> base.resolve(tip.text()).strip())
          .orElse(description(widget.attribute()));
    } catch (IllegalArgumentException e) {
      return Failures.describe(e);
    }
  }

  public boolean isVisible(Widget widget) {
    return new WidgetConditions(this).allows(widget, "show-if", "hide-if");
  }

  public boolean isEnabled(Widget widget) {
    return new WidgetConditions(this).allows(widget, "enable-if", "disable-if");
  }

  /** What is wrong with the user's values, a sentence for each. */
  public List<String> problems() {
    List<String> problems = new ArrayList<>();
    Set<String> valid = valid();
    values.forEach(
        (name, value) -> {
          if (!isKnown(name)) {
            problems.add(unknown(name));
          } else if (valid.contains(name)) {
            try {
              stored(name);
              definition
                  .attribute(name)
                  .flatMap(attribute -> attribute.problem(value))
                  .ifPresent(problem -> problems.add(name + ": " + problem));
            } catch (IllegalArgumentException e) {
              problems.add(name + ": " + e.getMessage());
            }
          }
        });
    return problems;
  }

  /**
   * The attributes that count: those with a live widget or ticked row on any page, and those set
   * without a widget.
   */
  private Set<String> valid() {
    Set<String> valid = new HashSet<>(values.keySet());
    definition.widgets().forEach(widget -> valid.remove(widget.attribute()));
    definition
        .widgets()
        .filter(widget -> isVisible(widget) && isEnabled(widget))
        .forEach(
            widget ->
                valid.addAll(
                    widget.kind() == Widget.Kind.TABLE
                        ? ticked(widget)
                        : List.of(widget.attribute())));
    definition.attributes().stream()
        .filter(attribute -> !attribute.visible())
        .forEach(attribute -> valid.add(attribute.name()));
    return valid;
  }

  private @Nullable Object stored(String name) {
    String value = value(name);
    Optional<String> translated =
        definition.attribute(name).flatMap(attribute -> attribute.translate(value));
    if (translated.isPresent()) {
      return translated.get();
    }
    if (!values.containsKey(name)) {
      return base.field(name, "value");
    }
    if (value.indexOf(0) >= 0) {
      throw new IllegalArgumentException("a value cannot hold a NUL character");
    }
    if (!value.isBlank()
        && definition
            .widgets()
            .anyMatch(
                widget ->
                    widget.attribute().equals(name)
                        && widget.node().get("typeId").equals("envconfig"))) {
      return "module load " + MarkedText.literalWords(value);
    }
    return value.isEmpty()
        ? null
        : OPTION_LIST.matcher(name).matches()
            ? MarkedText.literalWords(value)
            : MarkedText.literal(value);
  }

  /** The attributes as a command sees them. */
  private AttributeScope scope() {
    AttributeScope scope = base.copy();
    Set<String> valid = valid();
    Stream.concat(definition.attributes().stream().map(Attribute::name), values.keySet().stream())
        .forEach(name -> scope.set(name, valid.contains(name) ? stored(name) : null));
    definition
        .widgets()
        .filter(widget -> widget.kind() == Widget.Kind.TABLE)
        .forEach(
            table ->
                table
                    .node()
                    .first("value")
                    .ifPresent(
                        format ->
                            scope.set(
                                table.node().get("name"),
                                ticked(table).stream()
                                    .filter(name -> !value(name).isBlank())
                                    .map(
                                        name ->
                                            format
                                                .get("pattern")
                                                .replace("@name", MarkedText.literal(name))
                                                .replace("@value", MarkedText.literal(value(name))))
                                    .collect(
                                        Collectors.joining(
                                            format.has("separator")
                                                ? format.get("separator")
                                                : " ")))));
    for (Attribute attribute : definition.attributes()) {
      String other = attribute.node().textOf("link-value-to").strip();
      if (!attribute.visible()
          && !values.containsKey(attribute.name())
          && !Objects.toString(scope.field(other, "value"), "").isEmpty()) {
        scope.set(attribute.name(), "${ptp_rm:" + other + "#value}");
      }
    }
    return scope;
  }

  /**
   * The commands to run once per connection. Reading their output fills lists such as the queues.
   */
  public List<Step> startUpSteps() {
    return definition.control().all("start-up-command").stream()
        .map(
            node -> {
              Command command = new Command(node, scope());
              return command.step(
                  (status, out, err) -> {
                    Set<String> before = Set.copyOf(base.names());
                    String failure = command.parse(base, status, out, err);
                    base.names().stream()
                        .filter(name -> !before.contains(name))
                        .forEach(discovered::add);
                    shown = null;
                    return new ParsedOutput("", JobState.UNKNOWN, "", failure, List.of());
                  });
            })
        .toList();
  }

  /** Refuses values that a new job with this placement would ignore. */
  public void refuseIgnored(Placement placement) {
    PlacementWriter.refuseIgnored(definition, values, placement);
  }

  /** The command and files that start a job. */
  public Submission submission(LaunchRequest request) {
    List<String> problems = problems();
    request.placement().problem().ifPresent(problems::add);
    if (!problems.isEmpty()) {
      throw new IllegalArgumentException(String.join("\n", problems));
    }
    return new SubmissionBuilder(definition, scope(), values.keySet(), request).build();
  }

  /** The command that asks for a job's state. */
  public Optional<Step> statusStep(String jobId) {
    return definition
        .control()
        .first("get-job-status")
        .map(
            node -> {
              Command command = new Command(node, jobScope(jobId));
              return Scheduler.of(definition)
                  .flatMap(scheduler -> scheduler.replacement(definition, command))
                  .orElse(command)
                  .status(jobId);
            });
  }

  /** The command that cancels a job. */
  public Optional<Step> terminateStep(String jobId) {
    return definition
        .control()
        .first("terminate-job")
        .map(
            node -> {
              Command command = new Command(node, jobScope(jobId));
              return command.step(
                  (status, out, err) -> {
                    String failure = command.parse(command.scope().copy(), status, out, err);
                    return new ParsedOutput(
                        jobId,
                        failure.isEmpty() ? JobState.CANCELLED : JobState.UNKNOWN,
                        "",
                        failure,
                        List.of());
                  });
            });
  }

  private AttributeScope jobScope(String jobId) {
    AttributeScope scope = scope();
    scope.fields(AttributeScope.JOB).put("name", MarkedText.literal(jobId));
    return scope;
  }
}
