package org.rankline.launch.definition;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.rankline.core.Failures;
import org.rankline.launch.definition.template.AttributeScope;
import org.rankline.launch.definition.xml.BoundedRegex;
import org.rankline.launch.definition.xml.XmlElement;

/** The part of PTP's language that the engine runs. Anything else is named, with its line. */
final class Grammar {
  static final List<String> COMMANDS =
      List.of(
          "start-up-command",
          "submit-batch",
          "submit-interactive",
          "get-job-status",
          "terminate-job",
          "hold-job",
          "release-job",
          "suspend-job",
          "resume-job");
  private static final Pattern WRAPPER = Pattern.compile("/rms/(\\w+/\\w+\\.pl)");
  private static final Set<String> KNOWN_WRAPPERS =
      Set.of("OPENMPI/start_job.pl", "MPICH2/start_job.pl", "LSF/run_lsf_app.pl");
  private static final String ACTIONS = "set add append throw ";
  private static final int MAX_NAMED = 20;

  /** For each element its children and, marked with @, its XML attributes. */
  private static final Map<String, String> ALLOWED =
      Map.ofEntries(
          Map.entry("control-data", "attribute script launch-tab " + String.join(" ", COMMANDS)),
          Map.entry(
              "attribute",
              "@name @type @visible @readOnly @min @max @translateBooleanAs description tooltip default value choice translateChoiceAs link-value-to validator"),
          Map.entry("validator", "regex file-info error-message"),
          Map.entry("regex", "@expression @flags"),
          Map.entry("file-info", "@isDirectory @efsAttributes"),
          Map.entry(
              "script", "@insertEnvironmentAfter @deleteAfterSubmit file-staging-location line"),
          Map.entry("line", "arg"),
          Map.entry("arg", "@resolve @attribute @isUndefinedIfMatches"),
          Map.entry(
              "command",
              "@name @directory @waitForId @keepOpen @ignoreExitStatus @redirectStderr @flags @replaceEnvironment arg input environment stdout-parser stderr-parser redirect-parser"),
          Map.entry("environment", "@name @value @preserve arg"),
          Map.entry("parser", "@delim @includeDelim @all @save target exit-on exit-after"),
          Map.entry("target", "@ref @type @allowOverwrites match test else"),
          Map.entry("match", ACTIONS + "expression"),
          Map.entry("expression", "@expression @flags"),
          Map.entry("test", ACTIONS + "@op value test else"),
          Map.entry("else", ACTIONS),
          Map.entry("set", "@field entry"),
          Map.entry("add", "@field entry"),
          Map.entry("append", "@field @separator entry"),
          Map.entry("throw", "@field @message"),
          Map.entry("entry", "@value @valueGroup @valueIndex"));

  private final List<String> problems = new ArrayList<>();
  private final String origin;

  private Grammar(String origin) {
    this.origin = origin;
  }

  static void check(XmlElement control, String origin) throws IOException {
    Grammar grammar = new Grammar(origin);
    grammar.visit(control);
    if (!grammar.problems.isEmpty()) {
      throw new IOException(String.join("\n", grammar.problems));
    }
  }

  private void visit(XmlElement node) {
    String tag = node.tag();
    if (tag.equals("launch-tab")) {
      node.all("dynamic").forEach(this::form);
      return;
    }
    String rule =
        COMMANDS.contains(tag)
            ? "command"
            : tag.endsWith("-parser")
                ? "parser"
                : tag.equals("input") ? "arg" : tag.startsWith("exit-") ? "expression" : tag;
    List<String> allowed = List.of(ALLOWED.getOrDefault(rule, "").split(" "));
    node.attributes()
        .forEach(
            (name, value) -> {
              if (!allowed.contains("@" + name) && !value.equals("false")) {
                unsupported(node, name + " on <" + tag + ">");
              }
            });
    switch (rule) {
      case "arg" -> arg(node);
      case "regex", "expression" -> regex(node, BoundedRegex.source(node), node.get("flags"));
      case "test" -> {
        if (!node.get("op").matches("EQ|LT|LE|GT|GE|AND|OR|NOT")) {
          unsupported(node, "op=\"" + node.get("op") + "\"");
        } else if (!node.get("op").matches("AND|OR|NOT") && node.all("value").size() != 2) {
          report(node, "a comparison needs two <value> elements");
        }
      }
      case "match" -> {
        if (node.first("expression").isEmpty()) {
          report(node, "<match> needs an <expression>");
        }
      }
      case "parser" -> {
        if (!node.get("delim").matches("(?s).|\\\\[nrt]")) {
          report(node, "<" + tag + "> needs a delim of one character");
        }
      }
      default -> {
        /* The table says all. */
      }
    }
    for (XmlElement child : node.children()) {
      if (allowed.contains(child.tag())) {
        visit(child);
      } else {
        unsupported(child, "<" + child.tag() + "> in <" + tag + ">");
      }
    }
  }

  private void form(XmlElement page) {
    page.tree()
        .forEach(
            node -> {
              if (node.tag().equals("action")
                  || node.tag().equals("widget")
                      && !node.get("type")
                          .matches("|label|text|checkbox|radiobutton|spinner|combo|custom")) {
                unsupported(
                    node,
                    node.tag().equals("action") ? "<action>" : "widget type " + node.get("type"));
              } else if (node.tag().equals("arg")) {
                arg(node);
              }
            });
  }

  private void arg(XmlElement node) {
    Matcher wrapper = WRAPPER.matcher(node.text());
    if (wrapper.find() && !KNOWN_WRAPPERS.contains(wrapper.group(1))) {
      report(
          node, "needs PTP's Perl wrapper " + wrapper.group(1) + ", which Rankline does not have");
    }
    regex(node, node.get("isUndefinedIfMatches").strip(), "");
  }

  private void regex(XmlElement node, String source, String flags) {
    try {
      BoundedRegex.compile(AttributeScope.REFERENCE.matcher(source).replaceAll("x"), flags);
    } catch (IllegalArgumentException e) {
      report(node, Failures.describe(e));
    }
  }

  private void unsupported(XmlElement node, String construct) {
    report(node, construct + " is not supported");
  }

  private void report(XmlElement node, String problem) {
    if (problems.size() < MAX_NAMED) {
      problems.add(origin + ", line " + node.line() + ": " + problem);
    }
  }
}
