package org.rankline.trace.formats;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.core.Progress;
import org.rankline.trace.Shape;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.open.Traces;
import org.rankline.trace.model.Overview;
import org.rankline.trace.read.TraceFormat;

/** Formats that the command line finds as services, with the example in docs/extending.md. */
class ServicesTest {
  private final List<String> warnings = new ArrayList<>();
  @TempDir Path folder;

  @Test
  void theManualsExampleIsFoundAmongBrokenOnesAndItsChangeIsSeen() throws Exception {
    Path classes = folder.resolve("my classes");
    Path services = Files.createDirectories(classes.resolve("META-INF/services"));
    Files.writeString(
        services.resolve(TraceFormat.class.getName()),
        "example.Missing\norg.rankline.core.Csv\nexample.SpansFormat\n");
    Path file = Files.writeString(folder.resolve("late.spans"), example("text"));
    String path = classes + File.pathSeparator + folder.resolve("absent.jar");

    compile(example("java"), classes);
    Overview first = overview(file, Services.find(path, warnings::add));
    assertEquals("SPANS", first.format());
    assertEquals(4, first.count(Shape.STATE));
    assertEquals(4096, first.arrowBytes());
    assertEquals(3, warnings.size(), warnings::toString);
    assertTrue(warnings.get(0).contains("absent.jar, which does not exist"));
    assertTrue(warnings.get(1).contains("example.Missing"));
    assertTrue(warnings.get(2).contains("org.rankline.core.Csv"));

    compile(example("java").replace("Long.parseLong(word[5])", "7"), classes);
    assertEquals(7, overview(file, Services.find(path, warnings::add)).arrowBytes());
  }

  @Test
  void ourOwnFilesDoNotWaitForAddedFormats() throws IOException {
    List<TraceFormat> formats = Formats.with(() -> fail("looked for added formats"));
    assertEquals("CLOG2", open(Samples.OWN.resolve("halo16.clog2"), formats).format());
  }

  private Overview overview(Path file, List<TraceFormat> added) throws IOException {
    return open(file, Formats.with(() -> added));
  }

  private Overview open(Path file, List<TraceFormat> formats) throws IOException {
    Traces traces = new Traces(formats, folder.resolve("cache"), Long.MAX_VALUE);
    try (Trace trace = traces.open(file, Progress.NONE)) {
      return trace.overview();
    }
  }

  /** The manual's first block in this language. */
  private static String example(String language) throws IOException {
    String page =
        Files.readString(Path.of(System.getProperty("rankline.root"), "docs/extending.md"));
    return page.replace("\r", "").split("```" + language + "\n")[1].split("```")[0];
  }

  private void compile(String code, Path classes) throws IOException, URISyntaxException {
    String source = Files.writeString(folder.resolve("SpansFormat.java"), code).toString();
    Path api =
        Path.of(TraceFormat.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    String[] arguments = {"-proc:none", "-cp", api.toString(), "-d", classes.toString(), source};
    assertEquals(
        0, ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, arguments));
  }
}
