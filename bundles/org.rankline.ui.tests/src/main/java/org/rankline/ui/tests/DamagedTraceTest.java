package org.rankline.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.zip.GZIPOutputStream;
import org.eclipse.core.filesystem.EFS;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.Platform;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Link;
import org.eclipse.ui.ide.IDE;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.trace.Shape;
import org.rankline.trace.model.Drawable;

/** The editor on traces of runs that went wrong, and on files that are not as they should be. */
class DamagedTraceTest {
  @TempDir Path folder;

  @BeforeEach
  void enlarge() {
    Ui.page().getWorkbenchWindow().getShell().setBounds(0, 0, 1600, 1000);
  }

  @AfterEach
  void closeAll() {
    Ui.page().closeAllEditors(false);
  }

  /** Rank 1's clock is 20 ms behind, so the six messages that it receives run backwards. */
  @Test
  void stepsThroughEveryBackwardArrowAndRoundAgain() throws CoreException {
    OpenTrace trace = OpenTrace.open(Ui.testData("traces/backward.clog2"));
    List<Drawable> seen = new ArrayList<>();
    for (int i = 0; i < 7; i++) {
      Input.key("period");
      OpenTrace.settle();
      Drawable.Arrow arrow = (Drawable.Arrow) trace.session().selected().drawable();
      assertTrue(arrow.received() < arrow.sent() && arrow.target() == 1, arrow.toString());
      seen.add(arrow);
    }
    assertEquals(6, Set.copyOf(seen).size());
    assertEquals(seen.get(0), seen.get(6));
    Input.key("comma");
    OpenTrace.settle();
    assertEquals(seen.get(5), trace.session().selected().drawable());
    trace.screenshot("backward");
  }

  @Test
  void aLinkInTheBannerGoesToTheStateThatNeverEnded() throws CoreException {
    OpenTrace trace = OpenTrace.open(Ui.testData("traces/unmatched.clog2"));
    Input.click(link(trace, "1 state that never ended"), new Point(20, 8));
    OpenTrace.settle();
    assertEquals("state that never ended", trace.session().selected().facts().get("Problem"));
    trace.screenshot("unmatched");
  }

  @Test
  void aFileThatGrowsOffersAReload() throws CoreException, IOException {
    byte[] whole = Files.readAllBytes(Ui.testData("traces/halo16.clog2"));
    Path file = Files.write(folder.resolve("growing.clog2"), Arrays.copyOf(whole, 200_000));
    OpenTrace trace = OpenTrace.open(file);
    assertTrue(trace.says("the file is cut off"));
    Files.write(file, whole);
    Ui.waitUntil("the offer", () -> trace.says("changed on disk"));
    trace.screenshot("changed");
    Input.click(link(trace, "Reload"), new Point(10, 8));
    Ui.waitUntil("all states", () -> trace.session().overview().count(Shape.STATE) == 3008);
    assertFalse(trace.says("the file is cut off"));
  }

  @Test
  void aTraceIsKnownByItsContent() throws CoreException, IOException {
    Path halo = Ui.testData("traces/halo16.clog2");
    Path packed = folder.resolve("run.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
      Files.copy(halo, out);
    }
    for (Path file :
        List.of(
            packed,
            Files.copy(halo, folder.resolve("no-suffix")),
            Files.copy(halo, folder.resolve("run.txt")),
            Files.copy(halo, folder.resolve("run.17")))) {
      assertEquals(3008, OpenTrace.open(file).session().overview().count(Shape.STATE));
    }
  }

  @Test
  void otherFilesAreLeftAlone() throws CoreException, IOException {
    assertNull(Platform.getContentTypeManager().findContentTypeFor("sources.tar.gz"));
    for (String name : List.of("sources.tar.gz", "notes.txt", "README")) {
      Path file = folder.resolve(name);
      try (OutputStream out =
          name.endsWith(".gz")
              ? new GZIPOutputStream(Files.newOutputStream(file))
              : Files.newOutputStream(file)) {
        out.write(name.getBytes(StandardCharsets.UTF_8));
      }
      assertNotEquals(
          "org.rankline.trace.ui.editor",
          IDE.getEditorDescriptorForFileStore(EFS.getStore(file.toUri()), false).getId());
    }
  }

  private static Link link(OpenTrace trace, String text) {
    return Ui.findAll(trace.shell(), Link.class).stream()
        .filter(link -> link.isVisible() && link.getText().contains(text))
        .findFirst()
        .orElseThrow();
  }
}
