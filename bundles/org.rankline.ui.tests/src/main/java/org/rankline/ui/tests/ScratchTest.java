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

      Ui.page().toggleZoom(Ui.page().getReference(v));
      calm();
      v.setFocus();
      Tree tr =
          Ui.findAll(sh, Tree.class).stream()
              .filter(x -> x.isVisible() && x.getColumnCount() > 5)
              .findFirst()
              .get();
      System.out.println("TOP " + tr.getItem(new Point(300, tr.getHeaderHeight() + 8)));
      for (int i = 0; i < 2; i++) {
        Input.key("Down");
      }
      Input.key("plus");
      calm();
      Input.key("End");
      Input.key("Up");
      Input.key("Return");
      shot(n + "-pages");
      Ui.page().toggleZoom(Ui.page().getReference(v));
      Ui.page().hideView(v);
      Ui.page().closeAllEditors(false);
    }
  }
}
