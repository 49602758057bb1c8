package org.rankline.launch.job;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.rankline.launch.connection.Shell;
import org.rankline.launch.definition.Definition;
import org.rankline.launch.definition.request.Placement;

/**
 * A job as it is stored: the names of the components are those of the JSON file. It holds the whole
 * definition, since its file may be gone when the job is found again.
 *
 * @param cluster the one that the submit command named beside the id, or empty; version 1 lacks it
 * @param clusterVariables what chose the cluster at submission, with an empty value for a variable
 *     that was not set; version 1 lacks them
 */
record JobRecord(
    int version,
    String key,
    String submitted,
    String folder,
    String id,
    String cluster,
    Map<String, String> clusterVariables,
    List<String> outputFiles,
    Map<String, String> notes,
    String definitionName,
    String definitionBase64,
    Map<String, String> attributes,
    int ranks,
    String hosts,
    int perHost,
    String sshHost,
    String sshConfig,
    List<String> setup,
    Map<String, String> environment,
    String mpi,
    String launcher) {
  static final int VERSION = 2;

  JobRecord {
    cluster = Objects.requireNonNullElse(cluster, "");
    clusterVariables = Objects.requireNonNullElse(clusterVariables, Map.of());
  }

  static JobRecord of(
      String key, JobFolder folder, Site site, Program program, Map<String, String> notes) {
    Target target = site.target();
    Placement placement = target.placement();
    String config = target.sshConfig();
    return new JobRecord(
        VERSION,
        key,
        Instant.now().toString(),
        folder.path(),
        "",
        "",
        site.clusterVariables(),
        List.of(),
        Map.copyOf(notes),
        target.definition().name(),
        Base64.getEncoder().encodeToString(target.definition().xml()),
        target.attributes(),
        placement.ranks(),
        placement.hosts(),
        placement.perHost(),
        target.sshHost(),
        config.isEmpty() || config.equals("none")
            ? config
            : Path.of(config).toAbsolutePath().toString(),
        target.setup(),
        target.environment(),
        program.mpi().name(),
        program.launcher());
  }

  JobRecord with(String newId, String newCluster, List<String> files) {
    return new JobRecord(
        VERSION,
        key,
        submitted,
        folder,
        newId,
        newCluster,
        clusterVariables,
        List.copyOf(files),
        notes,
        definitionName,
        definitionBase64,
        attributes,
        ranks,
        hosts,
        perHost,
        sshHost,
        sshConfig,
        setup,
        environment,
        mpi,
        launcher);
  }

  /** Whether all is there, and the folder, which will be removed one day, is this job's own. */
  boolean isSound() {
    return Stream.of(
                key,
                submitted,
                folder,
                id,
                outputFiles,
                notes,
                definitionName,
                definitionBase64,
                attributes,
                hosts,
                sshHost,
                sshConfig,
                setup,
                environment,
                mpi,
                launcher)
            .allMatch(Objects::nonNull)
        && clusterVariables.values().stream().allMatch(Objects::nonNull)
        && key.matches("[0-9a-f-]{36}")
        && Shell.isPlain(folder)
        && folder.endsWith(key);
  }

  /** The target without its working folder, which following a job does not need. */
  Target target() throws IOException {
    Definition definition =
        Definition.parse(Base64.getDecoder().decode(definitionBase64), definitionName);
    return new Target(
        definition,
        attributes,
        new Placement(ranks, hosts, perHost),
        sshHost,
        sshConfig,
        setup,
        environment,
        "");
  }
}
