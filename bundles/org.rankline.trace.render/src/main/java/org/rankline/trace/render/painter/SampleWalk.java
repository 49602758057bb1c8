package org.rankline.trace.render.painter;

import java.util.Arrays;
import org.rankline.trace.index.query.Samples;
import org.rankline.trace.render.Viewport;

/**
 * Goes through the samples of a timeline that are in view. Where they are too many, it takes one of
 * each stretch of them, which stands for the time of them all.
 */
final class SampleWalk {
  /** A frame reads about so many samples, however many rows share them. */
  private static final int SAMPLES_PER_FRAME = 1 << 17;

  /** Samples that are wider than so many pixels show their instants. */
  private static final int MAGNIFIED = 24;

  /** A thread that is off its core for up to so many times a sample's weight still looks busy. */
  private static final int MOST_PAUSE = 3;

  private static final int MOST_PER_PIXEL = 12;
  private static final int PER_CELL = 8;
  private static final int PROBES = 9;

  private final Samples samples;
  private final Viewport view;
  private final long end;
  private final long stride;
  private final double pixels;
  private long next;

  /** The current sample, and the time that it stands for. */
  long index;

  int context;
  long from;
  long to;

  /**
   * Where the sample before it ended, if only a short pause lies between; otherwise {@link #from}.
   */
  long reach;

  /** A walk for one of so many bands. */
  SampleWalk(Samples samples, Viewport view, int bands) {
    this.samples = samples;
    this.view = view;
    long first = samples.firstEndingAfter(view.range().from());
    end = Math.min(samples.count(), samples.firstEndingAfter(view.range().to()) + 1);
    long most =
        Math.min((long) MOST_PER_PIXEL * view.width(), SAMPLES_PER_FRAME / Math.max(1, bands) + 1);
    stride = end - first <= most ? 1 : Long.highestOneBit((end - first) / most) * 2;
    // Stretches begin at multiples of the stride, so that they stay put while the view is panned.
    next = first / stride * stride;
    to = next > 0 && next < end ? samples.time(next - 1) : Long.MIN_VALUE;
    pixels = (double) usualWeight(samples) * view.width() / view.range().length();
  }

  /** That of the whole timeline, so that panning does not change the style of the picture. */
  private static long usualWeight(Samples samples) {
    if (samples.count() == 0) {
      return 0;
    }
    long[] weights = new long[PROBES];
    Arrays.setAll(weights, i -> samples.weight(samples.count() * i / PROBES));
    Arrays.sort(weights);
    return weights[PROBES / 2];
  }

  /** Whether each sample has pixels of its own. */
  boolean isSparse() {
    return stride == 1 && pixels >= 2;
  }

  /** Whether the picture is finer than what samples can tell. */
  boolean isMagnified() {
    return stride == 1 && pixels >= MAGNIFIED;
  }

  /** How many columns it takes to hold enough samples for their shares to mean something. */
  int cellWidth() {
    if (stride == 1) {
      return 1;
    }
    return (int) Math.max(1, Math.min(view.width(), Math.ceil(PER_CELL * stride * pixels)));
  }

  /** Moves to the next sample; false if there is none. */
  boolean next() {
    if (next >= end) {
      return false;
    }
    long count = Math.min(stride, samples.count() - next);
    // Uneven steps, which cannot fall in with the period of a loop.
    index = count == 1 ? next : next + (scramble(next) >>> 1) % count;
    context = samples.context(index);
    long before = to;
    to = samples.time(next + count - 1);
    from = Math.max(before, to - samples.weight(index) * count);
    reach = next > 0 && from - before <= MOST_PAUSE * (to - from) ? before : from;
    next += stride;
    return true;
  }

  /** A number that looks random, and is always the same for this one. */
  static long scramble(long number) {
    long mixed = number * 0x9e3779b97f4a7c15L;
    return (mixed ^ mixed >>> 32) * 0x9e3779b97f4a7c15L >>> 16;
  }
}
