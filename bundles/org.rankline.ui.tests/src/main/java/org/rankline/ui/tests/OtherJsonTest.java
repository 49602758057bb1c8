package org.rankline.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.ui.IEditorDescriptor;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.ide.IDE;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** JSON that is no benchmark result is none of Rankline's business. */
class OtherJsonTest {
  private static final String OPENER = "org.rankline.bench.ui.resultOpener";

  @RegisterExtension final Launches launches = new Launches("json");

  @Test
  void onlyAResultGetsOurEditor() throws Exception {
    assertEquals(OPENER, editor("run.json", Files.readString(Ui.testData("bench/result-v1.json"))));
    assertNotEquals(OPENER, editor("package.json", "{\"name\": \"rankline-result\"}"));
  }

  @Test
  void theNameAloneDoesNotGiveOurEditorOrItsIcon() {
    IEditorDescriptor byName =
        PlatformUI.getWorkbench().getEditorRegistry().getDefaultEditor("package.json");
    assertNotEquals(OPENER, byName == null ? "" : byName.getId());
  }

  private String editor(String name, String content) throws CoreException {
    IFile file = launches.project.getFile(name);
    file.create(new ByteArrayInputStream(content.getBytes(StandardCharsets.UTF_8)), true, null);
    IEditorDescriptor editor = IDE.getDefaultEditor(file, true);
    return editor == null ? "" : editor.getId();
  }
}
