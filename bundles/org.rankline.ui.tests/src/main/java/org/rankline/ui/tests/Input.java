package org.rankline.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Shell;

/** Real mouse and key events, which xdotool sends through the X server. */
final class Input {
  private static final long SETTLE_NANOS = 80_000_000;

  private Input() {}

  /** Gives the shell the keyboard, as a window manager would. */
  static void focus(Shell shell) {
    shell.forceActive();
    move(shell, new Point(2, 2));
  }

  /** Moves the pointer to a point of the control. */
  static void move(Control control, Point at) {
    Point screen = control.toDisplay(at);
    send("mousemove", "" + screen.x, "" + screen.y);
  }

  static void click(Control control, Point at) {
    move(control, at);
    send("click", "1");
  }

  static void doubleClick(Control control, Point at) {
    move(control, at);
    send("click", "--repeat", "2", "--delay", "30", "1");
  }

  static void drag(Control control, Point from, Point to) {
    move(control, from);
    send("mousedown", "1");
    move(control, new Point((from.x + to.x) / 2, (from.y + to.y) / 2));
    move(control, to);
    send("mouseup", "1");
  }

  /** Turns the wheel away from the user, or towards for a negative count. */
  static void wheel(int notches) {
    send("click", "--repeat", "" + Math.abs(notches), "--delay", "20", notches > 0 ? "4" : "5");
  }

  /** Presses keys by their X names, such as {@code w}, {@code Home} or {@code ctrl+f}. */
  static void key(String name) {
    send("key", name);
  }

  static void type(String text) {
    send("type", "--", text);
  }

  static void holding(String key, Runnable meanwhile) {
    send("keydown", key);
    try {
      meanwhile.run();
    } finally {
      send("keyup", key);
    }
  }

  private static void send(String... words) {
    List<String> command = new ArrayList<>(List.of("xdotool"));
    command.addAll(List.of(words));
    try {
      Process process = new ProcessBuilder(command).start();
      Ui.waitUntil("xdotool", () -> !process.isAlive());
      assertEquals(0, process.exitValue(), command.toString());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    long start = System.nanoTime();
    Ui.waitUntil("the event", () -> System.nanoTime() - start > SETTLE_NANOS);
  }
}
