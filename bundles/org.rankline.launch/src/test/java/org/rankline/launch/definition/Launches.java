package org.rankline.launch.definition;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/** What the tests of this package share. */
final class Launches {
  private Launches() {}

  /** A benchmark's, on a target with two cores. */
  static Request request(Placement placement) {
    return request(placement, true);
  }

  static Request request(Placement placement, boolean spread) {
    return new Request(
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

  static Submission submit(Definition definition, Map<String, String> values) {
    return new Control(definition, values).submission(request(new Placement(2, "", 0)));
  }

  static List<String> script(Submission submission) {
    return submission.files().get("/job/batch-script").lines().toList();
  }

  static Reading status(Definition definition, String out) {
    return new Control(definition, Map.of()).statusStep("123").orElseThrow().read(0, out, "");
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
