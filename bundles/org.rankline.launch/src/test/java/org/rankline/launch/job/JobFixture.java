package org.rankline.launch.job;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.core.Progress;
import org.rankline.launch.connection.Connection;
import org.rankline.launch.connection.Output;
import org.rankline.launch.connection.Prompter;
import org.rankline.launch.definition.Definition;
import org.rankline.launch.definition.Definitions;
import org.rankline.launch.definition.request.MpiKind;
import org.rankline.launch.definition.request.Placement;
import org.rankline.launch.definition.step.JobState;

/** One job that is submitted, left, and found again. It hears all that the job tells. */
abstract class JobFixture implements Job.Listener, Progress {
  final Map<String, String> environment = new HashMap<>(System.getenv());
  final Map<String, String> attributes = new HashMap<>();
  final List<String> heard = new ArrayList<>();
  Consumer<String> reaction = line -> {};
  volatile boolean cancelled;
  Path jobFolder;
  String id;
  @TempDir Path folder;

  @BeforeEach
  void useOwnFolders() {
    environment.put("XDG_STATE_HOME", folder + "/state");
    environment.put("XDG_CACHE_HOME", folder + "/cache");
    environment.put("OMPI_MCA_orte_tmpdir_base", folder.toString());
  }

  Site open(Definition definition) throws IOException {
    Placement one = new Placement(1, "", 0);
    Target target = new Target(definition, attributes, one, "", "", List.of(), Map.of(), "");
    return Site.open(target, environment, Prompter.NONE, Progress.NONE);
  }

  Definition shipped(String name) throws IOException {
    return new Definitions(environment).get(name);
  }

  Job submit(Site site, String script) throws IOException {
    Program program = new Program(List.of("/bin/sh", "-c", script), Map.of(), MpiKind.OPEN_MPI, "");
    Job job = site.submit(program, Map.of(), Progress.NONE);
    id = job.id();
    jobFolder = Path.of(job.folder());
    return job;
  }

  void leave(Definition definition, String script) throws IOException {
    try (Site site = open(definition)) {
      submit(site, script);
    }
  }

  /** Follows the stored job to its end, and forgets it. */
  Outcome attach() throws IOException {
    JobStore store = new JobStore(environment);
    try (Job job = store.attach(store.pending().get(0), Prompter.NONE, Progress.NONE)) {
      Outcome outcome = job.follow(this, this);
      job.forget();
      return outcome;
    }
  }

  Outcome cancel() throws IOException {
    cancelled = true;
    return attach();
  }

  void editRecord(Consumer<JsonObject> change) throws IOException {
    Path file = folder.resolve("state/rankline/jobs/" + jobFolder.getFileName() + ".json");
    JsonObject record = JsonParser.parseString(Files.readString(file)).getAsJsonObject();
    change.accept(record);
    Files.writeString(file, record.toString());
  }

  /** Puts a script first on the PATH. It can call the real command by its name. */
  void command(String name, String script) throws IOException {
    Path bin = folder.resolve("bin");
    if (!Files.exists(bin)) {
      environment.put("PATH", Files.createDirectory(bin) + ":" + environment.get("PATH"));
    }
    Path file =
        Files.writeString(bin.resolve(name), "#!/bin/sh\nPATH=${PATH#*:}\n" + script + "\n");
    assertTrue(file.toFile().setExecutable(true));
  }

  String sh(String script) {
    try (Connection local = Connection.local(environment)) {
      Output said = local.run("cd " + folder + "\n" + script, Progress.NONE);
      assertEquals(0, said.status(), script + ": " + said.text());
      return said.out().strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void output(String line) {
    heard.add(line);
    reaction.accept(line);
  }

  @Override
  public void state(JobState state, String reason) {
    output(state + " " + reason);
  }

  @Override
  public boolean isCancelled() {
    return cancelled;
  }
}
