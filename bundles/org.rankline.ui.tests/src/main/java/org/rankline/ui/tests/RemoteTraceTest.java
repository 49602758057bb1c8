package org.rankline.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.MenuItem;
import org.eclipse.swt.widgets.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.core.Progress;
import org.rankline.launch.connection.Connection;
import org.rankline.launch.ui.widgets.DialogPrompter;
import org.rankline.trace.recorder.RemoteTrace;

/** "Open Remote Trace", against a real sshd. */
class RemoteTraceTest {
  private final String host = Testbed.variable("TESTBED_SSH_HOST");
  private final String config = Testbed.variable("TESTBED_SSH_CONFIG");
  @TempDir Path far;
  @TempDir Path near;

  @Test
  void theFileMenuFetchesAndOpensATrace() throws IOException {
    Ui.page().closeAllEditors(false);
    String name = "it's $HOME.clog2";
    Path original = Files.copy(Ui.testData("traces/halo16.clog2"), far.resolve(name));
    Files.writeString(near.resolve(name), "mine");
    MenuItem item =
        Menus.find(
                Ui.page().getWorkbenchWindow().getShell().getMenuBar(),
                "File",
                "Open Remote Trace...")
            .orElseThrow();
    Ui.inDialog(
        () -> item.notifyListeners(SWT.Selection, new Event()),
        "Open Remote Trace",
        dialog -> {
          Ui.screenshot(dialog, "remote-trace");
          List<Text> fields = Ui.findAll(dialog, Text.class);
          fields.get(0).setText(host);
          fields.get(1).setText(original.toString());
          fields.get(2).setText(config);
          fields.get(3).setText(near.toString());
          LaunchDialog.press(dialog, "Open");
          return null;
        });
    Ui.waitUntil("the editor", () -> Ui.page().getActiveEditor() != null);
    assertEquals(
        16, OpenTrace.of(Ui.page().getActiveEditor()).shown().session().overview().processes());
    assertEquals(-1, Files.mismatch(original, near.resolve("it's $HOME-2.clog2")));
    assertEquals("mine", Files.readString(near.resolve(name)));
    Ui.page().closeAllEditors(false);
  }

  @Test
  void anArchiveArrivesWholeOrNotAtAll() throws IOException {
    byte[] events = new byte[9 << 20];
    new Random(1).nextBytes(events);
    Files.write(Files.createDirectory(far.resolve("run")).resolve("0.evt"), events);
    Files.writeString(far.resolve("run.otf2"), "anchor");
    Files.writeString(far.resolve("run.def"), "definitions");
    Progress cancelsLate =
        new Progress() {
          private volatile boolean late;

          @Override
          public void report(String phase, double fraction) {
            late = fraction > 0.5;
          }

          @Override
          public boolean isCancelled() {
            return late;
          }
        };
    try (Connection ssh = Connection.ssh(host, config, System.getenv(), new DialogPrompter())) {
      assertThrows(
          CancellationException.class,
          () -> RemoteTrace.fetch(ssh, far.toString(), near, cancelsLate));
      IOException missing =
          assertThrows(
              IOException.class,
              () -> RemoteTrace.fetch(ssh, far + "/gone.clog2", near, Progress.NONE));
      assertTrue(
          missing.getMessage().endsWith("gone.clog2: there is no such file"), missing.getMessage());
      assertEquals(List.of(), List.of(near.toFile().list()));

      Path anchor = RemoteTrace.fetch(ssh, far.toString(), near, Progress.NONE);
      for (String name : List.of("run.otf2", "run.def", "run/0.evt")) {
        assertEquals(-1, Files.mismatch(far.resolve(name), anchor.resolveSibling(name)), name);
      }
    }
  }
}
