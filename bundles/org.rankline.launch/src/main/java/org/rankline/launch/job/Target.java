package org.rankline.launch.job;

import java.util.List;
import java.util.Map;
import org.rankline.launch.definition.Definition;
import org.rankline.launch.definition.request.Placement;

/**
 * Where and how a job runs.
 *
 * @param sshHost empty for this machine
 * @param sshConfig empty for the user's own
 * @param setup shell lines, such as {@code module load}, that run before any command
 * @param directory the program's working folder, or empty
 */
public record Target(
    Definition definition,
    Map<String, String> attributes,
    Placement placement,
    String sshHost,
    String sshConfig,
    List<String> setup,
    Map<String, String> environment,
    String directory) {
  public Target {
    attributes = Map.copyOf(attributes);
    setup = List.copyOf(setup);
    environment = Map.copyOf(environment);
  }
}
