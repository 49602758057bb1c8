package org.rankline.trace.render.painter;

import org.rankline.trace.render.Colors;
import org.rankline.trace.render.Look;

/** The colours and labels of a look's functions, by their numbers in {@link Stacks}. */
final class FunctionInks {
  private static final int KNOWN = 1 << 24;
  private static final int HIDDEN = 1 << 25;
  private static final int PALE = 110;
  private static final int FADED = 190;
  private static final int TICK = 28;

  private final Stacks stacks;
  private final Look look;

  /** Filled as names are met. Threads may race, since they all write the same. */
  private final int[] inks;

  FunctionInks(Stacks stacks, Look look) {
    this.stacks = stacks;
    this.look = look;
    inks = new int[stacks.names()];
  }

  private int ink(int function) {
    int ink = inks[function];
    if (ink == 0) {
      String name = stacks.name(function);
      ink = KNOWN | look.functionColor(name) | (look.functions().of(name).visible() ? 0 : HIDDEN);
      inks[function] = ink;
    }
    return ink;
  }

  int color(int function) {
    return ink(function) & 0xffffff;
  }

  /** The colour for a time in which the function is only likely to have run. */
  int pale(int function) {
    return Colors.mix(look.theme().background(), color(function), PALE);
  }

  /** The colour for a time of which the thread ran only this part, from 0 to 1. */
  int faded(int function, float running) {
    return Colors.mix(
        look.theme().background(),
        color(function),
        FADED + Math.round(Math.min(1, running) * (256 - FADED)));
  }

  /** The colour that marks the instant of a sample. */
  int tick(int function) {
    return Colors.mix(color(function), look.theme().text(), TICK);
  }

  boolean isHidden(int function) {
    return (ink(function) & HIDDEN) != 0;
  }

  String label(int function, boolean likely) {
    return (likely ? "≈ " : "") + look.functionName(stacks.name(function));
  }

  int textColor(int function, boolean likely) {
    if (function == Stacks.IDLE) {
      return look.theme().faint();
    }
    return Colors.textOn(likely ? pale(function) : color(function));
  }
}
