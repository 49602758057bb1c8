package org.rankline.launch.job;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.rankline.core.Failures;
import org.rankline.core.Progress;
import org.rankline.core.UserFolders;
import org.rankline.launch.connection.Connection;
import org.rankline.launch.connection.Prompter;
import org.rankline.launch.definition.command.LaunchCommands;
import org.rankline.launch.definition.request.MpiKind;
import org.rankline.launch.definition.step.Submission;

/** The user's unfinished jobs: a file each in {@code $XDG_STATE_HOME/rankline/jobs}. */
public final class JobStore {
  static final Gson JSON = new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create();

  private final Map<String, String> environment;
  private final Path folder;

  public JobStore(Map<String, String> environment) {
    this.environment = Map.copyOf(environment);
    folder = UserFolders.state(environment).resolve("jobs");
  }

  /** The jobs that no program follows, oldest first. Records that cannot be read are left out. */
  public List<StoredJob> pending() throws IOException {
    return pending(problem -> {});
  }

  /** The same, with a message for each record that cannot be read. */
  public List<StoredJob> pending(Consumer<String> problems) throws IOException {
    List<StoredJob> jobs = new ArrayList<>();
    if (!Files.isDirectory(folder)) {
      return jobs;
    }
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.json")) {
      for (Path file : files) {
        try (Lease lease = Lease.take(file).orElse(null)) {
          if (lease != null && Files.exists(file)) {
            jobs.add(describe(read(file)));
          }
        } catch (IOException e) {
          problems.accept(Failures.describe(e));
        }
      }
    }
    jobs.sort(Comparator.comparing(StoredJob::submitted));
    return jobs;
  }

  /** Connects to the job's target, and submits nothing. Closing the job closes the connection. */
  public Job attach(StoredJob stored, Prompter prompter, Progress progress) throws IOException {
    Lease lease = lease(stored.key());
    Site site = null;
    try {
      JobRecord record = read(file(stored.key()));
      Target target = record.target();
      site = Site.open(target, environment, prompter, progress);
      Connection connection = site.connection();
      // The submission is built only for its parsers and repairs.
      LaunchCommands control = new LaunchCommands(target.definition(), target.attributes());
      Submission submission =
          control.submission(
              new JobFolder(record.folder())
                  .request(
                      target,
                      new Program(
                          List.of(), Map.of(), MpiKind.valueOf(record.mpi()), record.launcher()),
                      connection.user(),
                      connection.home()));
      Job job = site.adopt(new Job(site, true, lease, record, control, submission));
      job.recover(progress);
      return job;
    } catch (IOException | RuntimeException e) {
      lease.close();
      if (site != null) {
        site.close();
      }
      throw e;
    }
  }

  /** Drops the record of a job whose target is gone for good. The job itself is not touched. */
  public void discard(StoredJob stored) throws IOException {
    try (Lease lease = lease(stored.key())) {
      lease.delete();
    }
  }

  Lease create(JobRecord record) throws IOException {
    Files.createDirectories(folder);
    // A record holds the launch's environment.
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
    Lease lease = lease(record.key());
    try {
      lease.save(record);
      return lease;
    } catch (IOException e) {
      lease.close();
      throw e;
    }
  }

  private Lease lease(String key) throws IOException {
    return Lease.take(file(key))
        .orElseThrow(() -> new IOException("another Rankline is following this job"));
  }

  private Path file(String key) {
    return folder.resolve(key + ".json");
  }

  private static JobRecord read(Path file) throws IOException {
    try {
      JsonElement json =
          JsonParser.parseString(new String(Files.readAllBytes(file), StandardCharsets.UTF_8));
      if (json instanceof JsonObject fields
          && fields.get("version") instanceof JsonPrimitive version) {
        if (version.getAsInt() > JobRecord.VERSION) {
          throw new IOException(
              file + ": a newer Rankline wrote this job record (version " + version + ")");
        }
        JobRecord record = JSON.fromJson(json, JobRecord.class);
        if (record.isSound() && file.endsWith(record.key() + ".json")) {
          Instant.parse(record.submitted());
          return record;
        }
      }
      throw new IOException(file + ": not a whole job record");
    } catch (JsonParseException | DateTimeParseException | NumberFormatException e) {
      throw new IOException(file + ": damaged job record: " + e.getMessage(), e);
    }
  }

  private static StoredJob describe(JobRecord record) {
    String description =
        record.definitionName()
            + (record.id().isEmpty() ? " job" : " job " + record.id())
            + (record.cluster().isEmpty() ? "" : " of cluster " + record.cluster())
            + " on "
            + (record.sshHost().isEmpty() ? "this machine" : record.sshHost());
    return new StoredJob(
        record.key(),
        record.id(),
        record.sshHost(),
        Instant.parse(record.submitted()),
        description,
        Map.copyOf(record.notes()));
  }
}
