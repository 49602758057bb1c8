package org.rankline.launch.definition;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.launch.definition.command.LaunchCommands;
import org.rankline.launch.definition.step.Step;

/** Loading, importing and refusing. */
class DefinitionTest {
  private static final String RUN =
      "<submit-interactive><arg>run ${ptp_rm:a#value}</arg></submit-interactive>";

  private static String refusal(String body) {
    return assertThrows(IOException.class, () -> Launches.parse(body)).getMessage();
  }

  @Test
  void unsupportedConstructsAreNamedWithTheirLine() {
    assertEquals(
        "t.xml, line 3: <managed-files> in <control-data> is not supported",
        refusal(RUN + "\n<managed-files/>"));
    assertEquals(
        "t.xml, line 2: maxMatchLen on <stdout-parser> is not supported",
        refusal("<submit-batch><stdout-parser delim=',' maxMatchLen='9'/></submit-batch>"));
  }

  @Test
  void doctypesAndHugeFilesAreRefused() {
    byte[] xml = "<!DOCTYPE a [<!ENTITY e 'x'>]><a>&e;</a>".getBytes(StandardCharsets.UTF_8);
    assertTrue(
        assertThrows(IOException.class, () -> Definition.parse(xml, "t.xml"))
            .getMessage()
            .contains("DOCTYPE"));
    assertTrue(refusal(RUN + " ".repeat(4 << 20)).contains("4 MiB"));
  }

  @Test
  void runawayPatternsAndCyclesFail() throws IOException {
    Definition slow =
        Launches.parse(
            "<attribute name='a'><validator><regex expression='(.*a){30}b'/></validator></attribute>"
                + RUN);
    assertTrue(
        new LaunchCommands(slow, Map.of("a", "a".repeat(80)))
            .problems()
            .get(0)
            .contains("takes too long"));
    Definition cyclic =
        Launches.parse(
            "<attribute name='a' visible='false'><default>${ptp_rm:a#value}</default></attribute>"
                + RUN);
    assertTrue(
        assertThrows(IllegalArgumentException.class, () -> Launches.submit(cyclic, Map.of()))
            .getMessage()
            .contains("refers to itself"));
  }

  @Test
  void importKeepsACopyAndNeverHidesOurs(@TempDir Path folder) throws IOException {
    Definitions definitions = new Definitions(Map.of("XDG_CONFIG_HOME", folder.toString()));
    Path file = Files.write(folder.resolve("slurm.xml"), Launches.parse(RUN).xml());
    assertEquals("slurm-2", definitions.importFile(file));
    assertEquals("slurm-2", definitions.importFile(file));
    Files.delete(file);
    assertEquals("submit-interactive:\n    run <a>\n", definitions.get("slurm-2").commandsAsText());
    for (String id : definitions.ids()) {
      assertFalse(Launches.submit(definitions.get(id), Map.of()).step().words().isEmpty());
    }
  }

  @Test
  void valuesStayTextInWordsAndInARealShell() throws IOException, InterruptedException {
    String value = "a b 'c' \"d\" $(echo e) `echo f` ${HOME} \\\ng";
    assertEquals(
        List.of("run", value),
        Launches.submit(Launches.parse("<attribute name='a'/>" + RUN), Map.of("a", value))
            .step()
            .words());
    Definition batch =
        Launches.parse(
            "<attribute name='a'/><script><line><arg>printf %s "
                + "@ \"@\" '@'".replace("@", "${ptp_rm:a#value}")
                + "</arg></line></script><submit-batch><arg>sh</arg></submit-batch>");
    String script = Launches.submit(batch, Map.of("a", value)).files().get("/job/batch-script");
    Process shell = new ProcessBuilder("sh", "-c", "module() { :; }\n" + script).start();
    assertEquals(
        value.repeat(3), new String(shell.getInputStream().readAllBytes(), StandardCharsets.UTF_8));
    assertEquals(0, shell.waitFor());
  }

  private static String run(String body) throws IOException {
    Step step = Launches.submit(Launches.parse(body), Map.of()).step();
    ProcessBuilder builder = new ProcessBuilder(step.words());
    builder.environment().putAll(Map.of("KEPT", "a b", "DROPPED", "c"));
    builder.environment().putAll(step.environment());
    Process process = builder.start();
    process.getOutputStream().close();
    return new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
  }

  @Test
  void aCommandGetsTheTerminalOrEnvironmentThatItAsksFor() throws IOException {
    assertTrue(
        run("<submit-interactive flags='ALLOCATE_PTY'><arg>tty</arg></submit-interactive>")
            .contains("/dev/pts/"));
    assertEquals(
        "KEPT=a b\nNOTE=a $b\n",
        run(
            "<submit-interactive replaceEnvironment='true'><arg>env</arg><environment name='KEPT' preserve='true'/></submit-interactive>"));
  }
}
