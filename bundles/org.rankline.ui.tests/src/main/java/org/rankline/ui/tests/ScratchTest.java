package org.rankline.ui.tests;

import java.nio.file.*;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.*;
import org.eclipse.ui.*;
import org.junit.jupiter.api.Test;

class ScratchTest {
  OpenTrace t;

  void calm() {
    for (int i = 0; i < 3; i++) {
      long s = System.nanoTime();
      Ui.waitUntil("x", () -> System.nanoTime() - s > 200_000_000L);
      OpenTrace.settle();
    }
  }

  void mode(int i) {
    for (Combo c : Ui.findAll(t.shell(), Combo.class))
      if (c.indexOf("Top-down") == 0) {
        c.select(i);
        c.notifyListeners(SWT.Selection, new Event());
      }
    calm();
  }

  void shot(String n) {
    calm();
    Ui.screenshot(t.shell(), n);
  }

  @Test
  void look() throws Exception {
    Shell sh = Ui.page().getWorkbenchWindow().getShell();
    for (String f : System.getenv("TRACES").split(",")) {
      String n = Path.of(f).getFileName().toString().replaceAll("\\..*", "") + System.getenv("TAG");
      sh.setBounds(0, 0, 1400, 900);
      t = OpenTrace.open(Path.of(f));
      IViewPart v = Ui.page().showView("org.rankline.trace.ui.callTree");

      if (System.getenv("TAG").isEmpty()) {
        Ui.page().toggleZoom(Ui.page().getReference(v));
        sh.setBounds(0, 0, 1400, 600);
        calm();
        v.setFocus();
        Input.key("h");
        shot(n + "-doc");
        Ui.page().toggleZoom(Ui.page().getReference(v));
      } else {
        calm();
        v.setFocus();
        Input.key("l");
        Input.key("F3");
        shot(n + "-source");
        Ui.page().activate(v);
        Input.key("t");
        shot(n + "-find");
        Ui.page().activate(v);
        mode(2);
        Input.key("ctrl+f");
        Input.type("re");
        shot(n + "-flame");
      }
      Ui.page().hideView(v);
      Ui.page().closeAllEditors(false);
    }
  }
}
