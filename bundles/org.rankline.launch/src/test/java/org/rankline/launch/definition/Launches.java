package org.rankline.launch.definition;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.rankline.launch.definition.command.LaunchCommands;
import org.rankline.launch.definition.request.LaunchRequest;
import org.rankline.launch.definition.request.MpiKind;
import org.rankline.launch.definition.request.Placement;
import org.rankline.launch.definition.step.ParsedOutput;
import org.rankline.launch.definition.step.Submission;

/** What the tests of this package share. */
public final class Launches {
  private Launches() {}

  /** A benchmark's, on a target with two cores. */
  public static LaunchRequest request(Placement placement) {
    return request(placement, true);
  }

  public static LaunchRequest request(Placement placement, boolean spread) {
    return new LaunchRequest(
        placement,
        "/job/rank",
        "/job",
        Map.of("NOTE", "a $b"),
        List.of("module load mpi"),
        MpiKind.OPEN_MPI,
        "mpirun.openmpi",
        2,
        spread,
        "ann",
        "/home/ann");
  }

  public static Submission submit(Definition definition, Map<String, String> values) {
    return new LaunchCommands(definition, values).submission(request(new Placement(2, "", 0)));
  }

  public static List<String> script(Submission submission) {
    return submission.files().get("/job/batch-script").lines().toList();
  }

  public static ParsedOutput status(Definition definition, String out) {
    return new LaunchCommands(definition, Map.of())
        .statusStep("123")
        .orElseThrow()
        .read(0, out, "");
  }

  static Definition parse(String body) throws IOException {
    return Definition.parse(
        ("<resource-manager-builder name='t'><control-data>\n"
                + body
                + "</control-data></resource-manager-builder>")
            .getBytes(StandardCharsets.UTF_8),
        "t.xml");
  }
}
