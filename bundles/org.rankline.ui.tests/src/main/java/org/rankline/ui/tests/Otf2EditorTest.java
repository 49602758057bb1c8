package org.rankline.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.ui.ide.IDE;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The editor on an OTF2 archive of 4 ranks and 3 rounds. */
class Otf2EditorTest {

  @AfterEach
  void closeAll() {
    Ui.page().closeAllEditors(false);
  }

  @Test
  void opensTheAnchorByItsExtension() throws CoreException {
    assertEquals(4, OpenTrace.open(Ui.testData("otf2/made.otf2")).session().overview().processes());
  }

  @Test
  void opensTheFolder() throws CoreException {
    Ui.page().getWorkbenchWindow().getShell().setBounds(0, 0, 1600, 1000);
    String editor = "org.rankline.trace.ui.editor";
    OpenTrace trace =
        OpenTrace.of(IDE.openEditor(Ui.page(), Ui.testData("otf2").toUri(), editor, true)).shown();
    trace.screenshot("otf2");
    assertEquals(4, trace.session().overview().processes());
    assertTrue(trace.session().view().rows().get(0).detail().endsWith("host"));
  }
}
