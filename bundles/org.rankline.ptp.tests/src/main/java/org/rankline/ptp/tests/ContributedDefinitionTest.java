package org.rankline.ptp.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathFactory;
import org.eclipse.core.runtime.IConfigurationElement;
import org.eclipse.core.runtime.Platform;
import org.junit.jupiter.api.Test;
import org.rankline.core.Progress;
import org.rankline.launch.definition.Definition;
import org.rankline.launch.definition.request.MpiKind;
import org.rankline.launch.definition.request.Placement;
import org.rankline.launch.definition.step.JobState;
import org.rankline.launch.job.Job;
import org.rankline.launch.job.Outcome;
import org.rankline.launch.job.Program;
import org.rankline.launch.job.Site;
import org.rankline.launch.job.Target;
import org.w3c.dom.Document;

/** The Slurm definition that Rankline adds to PTP, found the way that PTP finds it. */
class ContributedDefinitionTest {
  private final IConfigurationElement element =
      Platform.getExtensionRegistry()
          .getConfigurationElementsFor(
              "org.eclipse.ptp.rm.jaxb.core.JAXBResourceManagerConfigurations")[0];

  @Test
  void isRegisteredUnderItsOwnName() throws IOException {
    assertEquals("JAXBResourceManagerConfiguration", element.getName());
    assertEquals(element.getAttribute("name"), definition().name());
  }

  /** PTP gives a page or a composite no layout of its own accord, so its widgets get no size. */
  @Test
  void everyContainerHasALayout() throws Exception {
    Document xml =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(definition().xml()));
    XPath path = XPathFactory.newInstance().newXPath();
    assertEquals("1", path.evaluate("count(//dynamic[layout/*])", xml));
    assertEquals("0", path.evaluate("count((//dynamic | //composite)[not(layout/*)])", xml));
  }

  @Test
  void startsOneWorldOnSlurm() throws IOException {
    UserSetup.needCluster();
    Target target =
        new Target(
            definition(),
            Map.of("queue", "long-run"),
            new Placement(2, "", 0),
            "",
            "",
            List.of(),
            Map.of(),
            "");
    List<String> words = List.of("sh", "-c", "echo $SLURM_JOB_PARTITION $OMPI_COMM_WORLD_SIZE");
    List<String> lines = new ArrayList<>();
    Job.Listener listener =
        new Job.Listener() {
          @Override
          public void output(String line) {
            lines.add(line);
          }
        };
    try (Site site =
        Site.open(target, System.getenv(), (prompt, secret) -> Optional.empty(), Progress.NONE)) {
      Job job =
          site.submit(new Program(words, Map.of(), MpiKind.OPEN_MPI, ""), Map.of(), Progress.NONE);
      Outcome outcome = job.follow(listener, Progress.NONE);
      job.forget();
      assertEquals(JobState.COMPLETED, outcome.state(), outcome.message());
      assertEquals(2, lines.stream().filter("long-run 2"::equals).count(), lines.toString());
    }
  }

  private Definition definition() throws IOException {
    String path = element.getAttribute("configurationFile");
    try (InputStream file =
        Platform.getBundle(element.getContributor().getName()).getEntry(path).openStream()) {
      return Definition.parse(file.readAllBytes(), path);
    }
  }
}
