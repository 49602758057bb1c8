package org.rankline.cli.terminal;

import java.io.IOException;
import java.io.Writer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;
import org.rankline.cli.output.TextTable;
import org.rankline.core.Progress;

/**
 * Shows progress on one line of a terminal, and wipes it before anything else is written. Writing
 * ends the phase that was shown, and so does the report of an empty phase.
 */
public final class StatusLine implements Progress, AutoCloseable {
  private static final String WIPE = "\r\033[K";
  private static final int BAR = 24;

  private record Phase(String name, double fraction) {}

  private final Writer screen;
  private final IntSupplier columns;
  private final long pauseNanos;
  private final long begun = System.nanoTime();
  private final List<Guard> guards = new ArrayList<>();
  private long lastWrite = begun;
  private @Nullable Phase phase;
  private boolean started;
  private boolean shown;
  private volatile boolean closed;

  /**
   * Draws nothing yet.
   *
   * @param columns the screen's width, or 0 if it is no terminal; asked only once work proves long
   * @param pause between two drawings, and after output, which a pipe may still be passing on
   */
  public StatusLine(Writer screen, IntSupplier columns, Duration pause) {
    this.screen = screen;
    this.columns = columns;
    pauseNanos = pause.toNanos();
  }

  /** The writer, made to share the screen with this line. */
  public synchronized Writer guard(Writer writer) {
    Guard guard = new Guard(writer);
    guards.add(guard);
    return guard;
  }

  @Override
  public synchronized void report(String name, double fraction) {
    phase = name.isEmpty() ? null : new Phase(name, fraction);
    if (phase == null) {
      wipe();
    } else if (!started) {
      started = true;
      Thread painter = new Thread(this::paint, "Rankline progress");
      painter.setDaemon(true);
      painter.start();
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    wipe();
  }

  private void paint() {
    LockSupport.parkNanos(pauseNanos);
    int width = closed ? 0 : columns.getAsInt();
    while (width > 0 && !closed) {
      draw(width);
      LockSupport.parkNanos(pauseNanos);
    }
  }

  private synchronized void draw(int width) {
    long now = System.nanoTime();
    if (closed
        || phase == null
        || now - lastWrite < pauseNanos
        || guards.stream().anyMatch(guard -> guard.midLine)) {
      return;
    }
    String line = text(phase, Duration.ofNanos(now - begun));
    // A line that reaches the last column may wrap, and could not be wiped then.
    send(WIPE + line.substring(0, Math.min(line.length(), width - 1)));
    shown = true;
  }

  private static String text(Phase phase, Duration elapsed) {
    String name = TextTable.text(phase.name());
    String clock =
        String.format(Locale.ROOT, "%d:%02d", elapsed.toMinutes(), elapsed.toSecondsPart());
    if (phase.fraction() > 0) {
      int percent = (int) (100 * Math.min(1, phase.fraction()));
      int done = percent * BAR / 100;
      String bar = "#".repeat(done) + "-".repeat(BAR - done);
      return name + " " + percent + "% [" + bar + "] " + clock;
    }
    return name + "... " + clock;
  }

  private void wipe() {
    if (shown) {
      shown = false;
      send(WIPE);
    }
  }

  private void send(String text) {
    try {
      screen.write(text);
      screen.flush();
    } catch (IOException e) {
      // The terminal is gone, which is no reason to stop the work.
      closed = true;
    }
  }

  /** Clears the line for each write, and notes whether the write left a line unfinished. */
  private final class Guard extends Writer {
    private final Writer writer;
    private boolean midLine;

    Guard(Writer writer) {
      this.writer = writer;
    }

    @Override
    public void write(char[] text, int offset, int length) throws IOException {
      if (length == 0) {
        return;
      }
      synchronized (StatusLine.this) {
        wipe();
        phase = null;
        midLine = true;
      }
      // Outside the lock: a full pipe must not hold up Ctrl+C.
      writer.write(text, offset, length);
      writer.flush();
      synchronized (StatusLine.this) {
        midLine = text[offset + length - 1] != '\n';
        lastWrite = System.nanoTime();
      }
    }

    @Override
    public void flush() throws IOException {
      writer.flush();
    }

    @Override
    public void close() throws IOException {
      writer.close();
    }
  }
}
