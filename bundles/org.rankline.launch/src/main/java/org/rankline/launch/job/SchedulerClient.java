package org.rankline.launch.job;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.rankline.core.Progress;
import org.rankline.launch.connection.Output;
import org.rankline.launch.connection.Shell;
import org.rankline.launch.definition.command.LaunchCommands;
import org.rankline.launch.definition.command.SchedulerDialect;
import org.rankline.launch.definition.step.JobState;
import org.rankline.launch.definition.step.ParsedOutput;
import org.rankline.launch.definition.step.Step;

/**
 * Asks about one batch job and cancels it, on the cluster that took it. Ids are used again, so a
 * job is ours only if the scheduler shows the job's folder, whose name is unique, among its paths.
 */
final class SchedulerClient {
  /** Where a scheduler shows no paths, an id stays ours while it is seen at least this often. */
  private static final Duration LONGEST_GAP = Duration.ofMinutes(5);

  private static final int NOT_FOUND = 127;

  /** What the scheduler has under the job's id. */
  enum Kind {
    /** Our job, in any state. */
    OURS,
    /** A job that has not ended, and may or may not be ours. */
    UNPROVEN,
    ANOTHER,
    /** Nothing, by its own words. */
    NOTHING,
    /** It did not answer, or cannot be asked. That says nothing about the job. */
    UNKNOWN
  }

  record Answer(Kind kind, JobState state, String reason) {
    static Answer of(Kind kind) {
      return new Answer(kind, JobState.UNKNOWN, "");
    }
  }

  private final Job job;
  private final Site site;
  private final JobRecord record;
  private final SchedulerDialect dialect;
  private final String id;
  private final List<Step> questions = new ArrayList<>();
  private final Optional<Step> terminate;
  private Instant lastSeen;

  SchedulerClient(Job job, LaunchCommands control) {
    this.job = job;
    site = job.site();
    record = job.record();
    dialect = SchedulerDialect.of(site.target().definition());
    id = dialect.qualified(record.id(), record.cluster());
    terminate = control.terminateStep(id);
    String sibling = terminate.flatMap(step -> step.words().stream().findFirst()).orElse("");
    control.statusStep(id).ifPresent(questions::add);
    dialect
        .statusStep(id, sibling)
        .filter(shipped -> questions.stream().noneMatch(own -> own.words().equals(shipped.words())))
        .ifPresent(questions::add);
    lastSeen = Instant.parse(record.submitted());
  }

  /** Whether there is any command for the job's state. */
  boolean canAsk() {
    return !questions.isEmpty();
  }

  /** Runs the definition's status command and, where that leaves doubt, the shipped one. */
  Answer ask(Progress progress) throws IOException {
    Answer answer = Answer.of(Kind.UNKNOWN);
    for (Step step : questions) {
      Output said = site.connection().run(script(step), progress);
      ParsedOutput reading = step.read(said.status(), said.out(), said.err());
      Optional<Answer> certain = certain(said, reading);
      if (certain.isPresent()) {
        return certain.get();
      }
      if (step == questions.get(0) || said.status() != NOT_FOUND) {
        boolean shipped =
            dialect != SchedulerDialect.OTHER && step == questions.get(questions.size() - 1);
        answer =
            shipped && reading.state() == JobState.UNKNOWN
                ? unknown(said)
                : byIdAlone(said, reading);
      }
    }
    if (answer.kind() == Kind.OURS) {
      lastSeen = Instant.now();
    }
    return answer;
  }

  /** Whether the job was ours so lately that its id cannot have gone to another. */
  boolean wasSeenLately() {
    return Instant.now().isBefore(lastSeen.plus(LONGEST_GAP));
  }

  /** Runs the cancel command, and notes in the job's folder if it succeeded. */
  Output cancel() throws IOException {
    return site.connection()
        .run(
            "(\n"
                + script(terminateStep())
                + ") || exit\ntouch "
                + record.folder()
                + "/cancelled 2>/dev/null\nexit 0\n",
            Progress.NONE);
  }

  /** The cancel command, for the user to run. */
  String cancelCommand() throws IOException {
    StringBuilder command = new StringBuilder();
    dialect
        .variables(record.cluster())
        .forEach((name, value) -> command.append(name + "=" + Shell.quote(value) + " "));
    return command + Shell.join(terminateStep().words());
  }

  private Step terminateStep() throws IOException {
    return terminate.orElseThrow(
        () ->
            new IOException(
                site.target().definition().name()
                    + " has no command that cancels a job, so job "
                    + id
                    + " goes on"));
  }

  private Optional<Answer> certain(Output said, ParsedOutput reading) throws IOException {
    // PBS and LSF break long lines anywhere.
    if (said.out().replaceAll("\\s", "").contains(record.key())) {
      job.learnOutput(reading.outputFiles());
      return Optional.of(new Answer(Kind.OURS, reading.state(), reading.reason()));
    }
    if (dialect.showsPaths(said.out())) {
      return Optional.of(Answer.of(Kind.ANOTHER));
    }
    return dialect.saysUnknownJob(said.text())
        ? Optional.of(Answer.of(Kind.NOTHING))
        : Optional.empty();
  }

  /** Reads the answer of a command that shows no paths. */
  private Answer byIdAlone(Output said, ParsedOutput reading) throws IOException {
    JobState state = reading.state();
    boolean alive = state != JobState.UNKNOWN && !state.isOver();
    // Many parsers take anything that they do not know, an error too, for the job's end.
    if (!alive && (said.status() != 0 || said.out().isBlank() && !said.err().isBlank())) {
      return unknown(said);
    }
    if (state == JobState.UNKNOWN
        && !Pattern.compile("\\b" + Pattern.quote(id) + "\\b").matcher(said.out()).find()) {
      return said.err().isBlank() ? Answer.of(Kind.NOTHING) : unknown(said);
    }
    if (wasSeenLately()) {
      job.learnOutput(reading.outputFiles());
      return new Answer(Kind.OURS, state, reading.reason());
    }
    // Whoever's job has ended under this id, ours is not there.
    return state.isOver()
        ? Answer.of(Kind.NOTHING)
        : new Answer(Kind.UNPROVEN, state, reading.reason());
  }

  private static Answer unknown(Output said) {
    return new Answer(
        Kind.UNKNOWN,
        JobState.UNKNOWN,
        said.text().lines().findFirst().orElse("exit status " + said.status()));
  }

  /** The command with the cluster of the submission, whichever this shell would choose now. */
  private String script(Step step) throws IOException {
    Map<String, String> variables = new HashMap<>(record.clusterVariables());
    variables.putAll(dialect.variables(record.cluster()));
    variables.put("RANKLINE_JOB", record.folder());
    StringBuilder script = new StringBuilder(Scripts.exports(variables));
    variables.forEach(
        (name, value) -> script.append(value.isEmpty() ? "unset " + name + "\n" : ""));
    return Scripts.prepared(site.target(), script + Scripts.exec(step));
  }
}
