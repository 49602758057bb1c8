package org.rankline.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.eclipse.jface.resource.FontDescriptor;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Font;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.widgets.Display;
import org.junit.jupiter.api.Test;

/** The check that watches over all other tests can itself fail. */
class ChecksTest {
  @Test
  void resourcesAreLeaksUntilTheyAreDisposed() {
    Display display = Display.getCurrent();
    LeakCheck.takeLeaks();
    new Image(display, 4, 4).dispose();
    assertEquals(List.of(), LeakCheck.takeLeaks());

    Image image = new Image(display, 4, 4);
    Font font = FontDescriptor.createFrom("Sans", 9, SWT.BOLD).createFont(display);
    assertEquals(2, LeakCheck.takeLeaks().size());
    image.dispose();
    font.dispose();
  }
}
