package org.rankline.launch.definition.command;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import org.rankline.launch.definition.Definition;
import org.rankline.launch.definition.request.LaunchRequest;
import org.rankline.launch.definition.request.MpiKind;
import org.rankline.launch.definition.step.JobState;
import org.rankline.launch.definition.step.ParsedOutput;
import org.rankline.launch.definition.step.Repair;
import org.rankline.launch.definition.step.Step;
import org.rankline.launch.definition.step.Submission;
import org.rankline.launch.definition.template.AttributeScope;
import org.rankline.launch.definition.template.MarkedText;

/** Builds the script and the command of one submission. */
final class SubmissionBuilder {
  private final Definition definition;
  private final AttributeScope scope;
  private final Set<String> given;
  private final LaunchRequest request;

  SubmissionBuilder(
      Definition definition, AttributeScope scope, Set<String> given, LaunchRequest request) {
    this.definition = definition;
    this.scope = scope;
    this.given = given;
    this.request = request;
  }

  static String scriptPath(LaunchRequest request) {
    return request.folder() + "/batch-script";
  }

  Submission build() {
    PlacementWriter.fill(definition, scope, given, request);
    Repairs repairs = new Repairs(definition, request);
    if (!definition.isCurrent()) {
      repairs.attributes(scope, given);
    }
    List<String> lines =
        definition.control().all("script").stream()
            .flatMap(script -> script.all("line").stream())
            .map(line -> MarkedText.line(scope.joined(line.all("arg"))))
            .filter(line -> !line.isEmpty())
            .collect(Collectors.toCollection(ArrayList::new));
    Command command = new Command(definition.submit(), scope);
    Map<String, String> environment = command.environment();
    Map<String, String> exports = new TreeMap<>(request.environment());
    String input = command.input();
    if (!definition.isCurrent()) {
      repairs.script(lines, exports, scope);
      repairs.command(command.words(), exports, scope);
      input = repairs.input(input);
      definition
          .control()
          .first("get-job-status")
          .ifPresent(
              status ->
                  Scheduler.of(definition)
                      .filter(
                          scheduler ->
                              scheduler
                                  .replacement(definition, new Command(status, scope))
                                  .isPresent())
                      .ifPresent(scheduler -> repairs.add(scheduler.statusRepair())));
    }
    if (request.user().equals("root") && request.mpi() != MpiKind.MPICH) {
      exports.putIfAbsent("OMPI_ALLOW_RUN_AS_ROOT", "1");
      exports.putIfAbsent("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1");
    }
    environment.putAll(exports);
    environment.keySet().stream()
        .filter(name -> !name.matches("[A-Za-z_]\\w*"))
        .findFirst()
        .ifPresent(
            name -> {
              throw new IllegalArgumentException(
                  "'" + name + "' is not a name for an environment variable.");
            });
    Map<String, String> files =
        lines.isEmpty() ? Map.of() : Map.of(scriptPath(request), script(lines, exports));
    List<String> words = command.words();
    if (words.isEmpty()) {
      throw new IllegalArgumentException(
          "The submit command of " + definition.name() + " is empty.");
    }
    // bsub reads directives only from its standard input.
    if (command.program().equals("bsub") && !files.isEmpty() && words.remove(scriptPath(request))) {
      input = Objects.requireNonNull(files.get(scriptPath(request)));
    }
    if (definition.isCurrent()
        && !definition.isBatch()
        && !definition.usesLauncher()
        && command.program().matches("mpirun|mpiexec")
        && !request.launcher().isEmpty()) {
      words.set(0, request.launcher());
    }
    Optional<Command> ours =
        definition.isCurrent()
            ? Optional.empty()
            : Scheduler.of(definition).flatMap(scheduler -> scheduler.submitLike(command));
    if (!definition.isCurrent()
        && (ours.isPresent() || command.node().first("stderr-parser").isPresent())) {
      repairs.add(
          new Repair(
              "submit-result",
              "The exit status and the job id decide whether a job was accepted. A warning does not fail it, and the id may have a tail or stand among other lines."));
    }
    Step step =
        new Step(
            command.launchWords(environment.keySet()),
            command.directory(),
            environment,
            input,
            (status, out, err) -> read(command, ours, status, out, err));
    return new Submission(step, files, repairs.applied());
  }

  /**
   * Schedulers stop reading directives at the first command, so the environment and set-up follow
   * the last one.
   */
  private String script(List<String> lines, Map<String, String> exports) {
    boolean csh = lines.get(0).contains("csh");
    int at = lines.get(0).startsWith("#!") ? 1 : 0;
    for (int i = 0; i < lines.size(); i++) {
      if (MarkedText.isDirective(lines.get(i))) {
        at = i + 1;
      }
    }
    List<String> added = new ArrayList<>(request.setup());
    exports.forEach(
        (name, value) ->
            added.add(
                csh
                    ? "setenv "
                        + name
                        + " "
                        + MarkedText.quote(value).replace("!", "\\!").replace("\n", "\\\n")
                    : "export " + name + "=" + MarkedText.quote(value)));
    lines.addAll(at, added);
    return String.join("\n", lines) + "\n";
  }

  private ParsedOutput read(
      Command command, Optional<Command> ours, int status, String out, String err) {
    AttributeScope found = scope.copy();
    String failure =
        command.parse(found, status, out, definition.isBatch() && status == 0 ? "" : err);
    if (ours.isPresent() && found.field(AttributeScope.JOB, "name") == null) {
      failure = ours.get().parse(found, status, out, err);
    }
    String id = Objects.toString(found.field(AttributeScope.JOB, "name"), "").strip();
    if (!definition.isBatch()) {
      return new ParsedOutput(
          id,
          status == 0 ? JobState.COMPLETED : JobState.FAILED,
          "",
          status == 0 ? "" : command.complaint(status, "", err),
          List.of());
    }
    JobState state = JobState.of(found.value(AttributeScope.JOB));
    if (failure.isEmpty()
        && (state == JobState.FAILED || id.isEmpty() && command.node().flag("waitForId", false))) {
      failure =
          (id.isEmpty() ? command.program() + " gave no job id: " : "")
              + command.complaint(status, out, err);
    }
    if (!failure.isEmpty()) {
      return new ParsedOutput("", JobState.FAILED, "", failure, List.of());
    }
    List<String> outputs =
        Command.outputFiles(found).stream()
            .map(
                path ->
                    path.replaceAll("%[jJ]", Matcher.quoteReplacement(id))
                        .replace(AttributeScope.JOB, id))
            .map(path -> path.startsWith("/") ? path : request.folder() + "/" + path)
            .toList();
    return new ParsedOutput(
        id, state == JobState.UNKNOWN ? JobState.QUEUED : state, "", "", outputs);
  }
}
