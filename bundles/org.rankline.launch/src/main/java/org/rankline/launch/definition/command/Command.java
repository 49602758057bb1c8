package org.rankline.launch.definition.command;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.rankline.core.Failures;
import org.rankline.launch.definition.step.JobState;
import org.rankline.launch.definition.step.ParsedOutput;
import org.rankline.launch.definition.step.Step;
import org.rankline.launch.definition.template.AttributeScope;
import org.rankline.launch.definition.template.MarkedText;
import org.rankline.launch.definition.template.OutputParser;
import org.rankline.launch.definition.xml.XmlElement;

/** A command element with the attributes that it sees. */
record Command(XmlElement node, AttributeScope scope, List<String> words) {
  Command(XmlElement node, AttributeScope scope) {
    this(node, scope, scope.words(node));
  }

  /** The program's name without its folder. */
  String program() {
    return words.isEmpty() ? "" : words.get(0).substring(words.get(0).lastIndexOf('/') + 1);
  }

  String directory() {
    return MarkedText.plain(scope.resolve(node.get("directory")));
  }

  Map<String, String> environment() {
    Map<String, String> environment = new TreeMap<>();
    for (XmlElement variable : node.all("environment")) {
      String value =
          MarkedText.plain(
              variable.has("value")
                  ? scope.resolve(variable.get("value"))
                  : scope.joined(variable.all("arg")));
      if (!value.isEmpty() && !value.equals(AttributeScope.JOB)) {
        environment.put(variable.get("name"), value);
      }
    }
    return environment;
  }

  String input() {
    String input = MarkedText.line(scope.joined(node.all("input")));
    return input.isEmpty() ? "" : input + "\n";
  }

  Step step(Step.Reader reader) {
    return new Step(words, directory(), environment(), input(), reader);
  }

  /** Runs the parsers on a scope, and returns why the command failed, or nothing. */
  String parse(AttributeScope into, int status, String out, String err) {
    boolean merged = node.flag("redirectStderr", false);
    boolean lenient = node.flag("ignoreExitStatus", false);
    Optional<XmlElement> first =
        node.first("redirect-parser")
            .filter(parser -> merged)
            .or(() -> node.first("stdout-parser"));
    try {
      if (first.isPresent()) {
        new OutputParser(first.get(), into).run(merged ? out + "\n" + err : out);
      }
      if (!merged) {
        for (XmlElement parser : node.all("stderr-parser")) {
          new OutputParser(parser, into).run(err);
        }
      }
    } catch (OutputParser.Thrown e) {
      return lenient ? "" : (e.getMessage() + "\n" + complaint(status, out, err)).strip();
    } catch (IllegalArgumentException e) {
      return Failures.describe(e);
    }
    return status == 0 || lenient ? "" : complaint(status, out, err);
  }

  /** The tool's own words. */
  String complaint(int status, String out, String err) {
    String said = (err.strip() + "\n" + out.strip()).strip();
    return said.isEmpty()
        ? program() + " printed nothing and ended with status " + status + "."
        : said;
  }

  Step status(String jobId) {
    return step(
        (status, out, err) -> {
          AttributeScope found = scope.copy();
          found.set("stdout_remote_path", null);
          found.set("stderr_remote_path", null);
          String failure = parse(found, status, out, err);
          JobState state = JobState.of(found.value(AttributeScope.JOB));
          if (failure.isEmpty()
              && state == JobState.UNKNOWN
              && status != 0
              && !SchedulerDialect.OTHER.saysUnknownJob(err + out)) {
            failure = complaint(status, out, err);
          }
          String reason =
              Objects.toString(found.field(AttributeScope.JOB, "description"), "").strip();
          return new ParsedOutput(jobId, state, reason, failure, outputFiles(found));
        });
  }

  static List<String> outputFiles(AttributeScope scope) {
    return Stream.of("stdout_remote_path", "stderr_remote_path")
        .map(scope::value)
        .filter(path -> !path.isBlank())
        .distinct()
        .toList();
  }

  /**
   * The words, behind whatever gives them the emptied environment or the terminal that the command
   * asks for.
   */
  List<String> launchWords(Set<String> assigned) {
    List<String> all = words;
    if (node.flag("replaceEnvironment", false)) {
      Stream<String> preserved =
          node.all("environment").stream()
              .filter(variable -> variable.flag("preserve", false))
              .map(variable -> variable.get("name"));
      String kept =
          Stream.concat(preserved, assigned.stream())
              .filter(name -> name.matches("[A-Za-z_]\\w*"))
              .map(name -> "${N+\"N=$N\"} ".replace("N", name))
              .reduce("", String::concat);
      all =
          Stream.concat(
                  Stream.of(
                      "sh",
                      "-c",
                      "program=$(command -v \"$0\") || program=$0; exec env -i "
                          + kept
                          + "\"$program\" \"$@\""),
                  words.stream())
              .toList();
    }
    return node.get("flags").contains("ALLOCATE_PTY")
        ? List.of(
            "env",
            "SHELL=/bin/sh",
            "script",
            "-qec",
            String.join(
                " ", all.stream().map(word -> "'" + word.replace("'", "'\\''") + "'").toList()),
            "/dev/null")
        : all;
  }
}
