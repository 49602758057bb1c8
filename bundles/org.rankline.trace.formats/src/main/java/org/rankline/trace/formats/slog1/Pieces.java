package org.rankline.trace.formats.slog1;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.rankline.trace.Oddity;
import org.rankline.trace.formats.common.Faults;
import org.rankline.trace.model.Limits;
import org.rankline.trace.read.TraceSink;

/**
 * Joins the pieces of states, by their start, with a stack for each timeline and category.
 *
 * <p>Frames are in time order, so sorting a frame at a time nearly always gives that order and
 * keeps the heap flat. Where it does not, {@link #needsOneSort} asks for a second reading.
 */
final class Pieces {
  /** One record, which is at {@code offset}. */
  record Piece(
      long offset, int timeline, int category, int bebits, long start, long end, String info) {}

  private static final class Stack {
    private Open top;
    private long lastStart = Long.MIN_VALUE;
  }

  private static final class Open {
    private Open below;
    private long start;
    private long end;
    private int pieces;
    private boolean cut;
    private StringBuilder info;
  }

  /** Bounds the pieces that wait to be sorted, and also the stacks and the states on them. */
  private static final int MOST = 500_000;

  /** Bounds the info of waiting pieces, and also that of open states. */
  private static final int MOST_CHARACTERS = 16_000_000;

  private final TraceSink sink;
  private final Faults faults;
  private final boolean oneSort;
  private final List<Piece> waiting = new ArrayList<>();
  private final Map<Long, Stack> stacks = new LinkedHashMap<>();
  private int waitingCharacters;
  private int openCharacters;
  private int openStates;
  private boolean disordered;

  /** With {@code oneSort}, pieces wait for the end of the file as far as there is room. */
  Pieces(TraceSink sink, Faults faults, boolean oneSort) {
    this.sink = sink;
    this.faults = faults;
    this.oneSort = oneSort;
  }

  void add(Piece piece) throws IOException {
    waiting.add(piece);
    waitingCharacters += piece.info().length();
    if (waiting.size() == MOST || waitingCharacters > MOST_CHARACTERS) {
      joinWaiting();
    }
  }

  void endFrame() throws IOException {
    if (!oneSort) {
      joinWaiting();
    }
  }

  boolean needsOneSort() {
    return disordered && !oneSort;
  }

  /**
   * Gives the sink the states that lack their last piece. If the file's end is lost they never
   * ended; otherwise they end with the last piece that they have.
   */
  void finish(boolean endLost) throws IOException {
    joinWaiting();
    for (Map.Entry<Long, Stack> entry : stacks.entrySet()) {
      int timeline = (int) (entry.getKey() / Limits.CATEGORIES);
      int category = (int) (entry.getKey() % Limits.CATEGORIES);
      for (Open open = entry.getValue().top; open != null; open = open.below) {
        if (endLost) {
          sink.loose(Oddity.UNFINISHED_STATE, timeline, category, open.start, 0, 0, value(open));
        } else {
          sink.state(timeline, category, open.start, open.end, value(open));
        }
      }
    }
  }

  private void joinWaiting() throws IOException {
    waiting.sort(Comparator.comparingLong(Piece::start));
    for (Piece piece : waiting) {
      join(piece);
    }
    waiting.clear();
    waitingCharacters = 0;
  }

  private void join(Piece piece) throws IOException {
    long key = (long) piece.timeline() * Limits.CATEGORIES + piece.category();
    Stack stack = stacks.computeIfAbsent(key, unused -> new Stack());
    if (piece.start() < stack.lastStart) {
      disordered = true;
      faults.add(piece.offset(), "a piece is too far out of order, and may be in the wrong state");
    }
    stack.lastStart = piece.start();
    Open open = stack.top;
    if (open == null || piece.bebits() == Bebits.FIRST) {
      if (++openStates > MOST || stacks.size() > MOST) {
        throw new Limits.Exceeded(MOST, "states in pieces that are open, or kinds of them");
      }
      open = new Open();
      open.below = stack.top;
      open.start = piece.start();
      stack.top = open;
    }
    open.end = Math.max(open.start, piece.end());
    open.pieces++;
    keepInfo(open, piece.info());
    if (piece.bebits() == Bebits.LAST) {
      sink.state(piece.timeline(), piece.category(), open.start, open.end, value(open));
      stack.top = open.below;
      openStates--;
      openCharacters -= open.info == null ? 0 : open.info.length();
    }
  }

  private void keepInfo(Open open, String info) {
    if (info.isEmpty() || open.cut) {
      return;
    }
    if (openCharacters > MOST_CHARACTERS) {
      open.cut = true;
      return;
    }
    if (open.info == null) {
      open.info = new StringBuilder();
    }
    int before = open.info.length();
    open.info.append(before == 0 ? "" : "; ");
    open.info.append("piece ").append(open.pieces).append(": ").append(info);
    openCharacters += open.info.length() - before;
    open.cut = open.info.length() > InfoText.MOST_CHARACTERS;
  }

  private long value(Open open) throws IOException {
    String info = open.info == null ? "" : open.info.toString();
    return InfoText.store(open.cut ? info + InfoText.CUT : info, sink);
  }
}
