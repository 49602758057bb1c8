package org.rankline.trace.formats.otf2;

import java.io.IOException;
import java.util.Arrays;
import org.rankline.trace.formats.otf2.Additions.Attribute;
import org.rankline.trace.model.Limits;
import org.rankline.trace.read.ThreadStream;

/**
 * The samples and call sites of one location. A sample stands for its generator's period, or, if
 * that does not go by time, for the time outside MPI since the last sample. Those inside an MPI
 * call are left out, since the call has that time.
 */
final class StackEvents {
  private static final long NEVER = Long.MIN_VALUE;

  /** In place of a site: it has not been needed yet. */
  private static final int UNASKED = -1;

  private final Context context;
  private final LocalDefinitions local;
  private final ThreadStream stream;

  // The open regions, and the sites that they were entered from.
  private int[] regions = new int[8];
  private int[] sites = new int[8];
  private int depth;

  private int openCalls;

  /** Until when the time outside MPI has been added to {@link #unsampled}. */
  private long counted = NEVER;

  private long unsampled;
  private long lastSample = NEVER;

  // A first sample with no time before it, which gets the weight of the second.
  private long heldTime = NEVER;
  private int heldContext;
  private long heldWeight;

  StackEvents(Context context, LocalDefinitions local, ThreadStream stream) {
    this.context = context;
    this.local = local;
    this.stream = stream;
  }

  /** Takes an Enter, and returns the site that its attributes name. */
  int enter(int region, boolean mpi, Attributes attributes, long time) {
    count(time);
    openCalls += mpi ? 1 : 0;
    int site = UNASKED;
    if (attributes.callingContext != Codes.UNDEFINED) {
      site = context.stacks().context(local.contexts.global(attributes.callingContext));
    } else if (attributes.source != Codes.UNDEFINED && depth < Limits.STACK) {
      int source = local.sources.global(attributes.source);
      site =
          depth == 0
              ? context.stacks().below(0, Codes.UNDEFINED, source)
              : context.stacks().below(siteOfInnermost(), regions[depth - 1], source);
    }
    if (depth == regions.length) {
      regions = Arrays.copyOf(regions, 2 * depth);
      sites = Arrays.copyOf(sites, 2 * depth);
    }
    regions[depth] = region;
    sites[depth++] = site;
    return Math.max(0, site);
  }

  /** Where regions were entered without a location, the stack has them without a line. */
  private int siteOfInnermost() {
    int level = depth - 1;
    while (level > 0 && sites[level] == UNASKED) {
      level--;
    }
    for (sites[level] = Math.max(0, sites[level]); level < depth - 1; level++) {
      sites[level + 1] = context.stacks().below(sites[level], regions[level], Codes.UNDEFINED);
    }
    return sites[level];
  }

  void leave(boolean mpi, long time) {
    count(time);
    depth = Math.max(0, depth - 1);
    openCalls = Math.max(0, openCalls - (mpi ? 1 : 0));
  }

  /** Measuring begins or goes on: no sample stands for the time before. */
  void begin(long time) {
    counted = time;
    lastSample = time;
    unsampled = 0;
  }

  private void count(long time) {
    if (counted == NEVER) {
      begin(time);
    } else if (time > counted) {
      unsampled += openCalls == 0 ? time - counted : 0;
      counted = time;
    }
  }

  /** Takes an opened record. */
  void sample(Input in, Attributes attributes, long time) throws IOException, Damage {
    int stack = context.stacks().context(local.contexts.global(in.id()));
    in.id(); // unwind distance
    Long period = context.definitions().stacks.periods.get(local.generators.global(in.id()));
    if (attributes.has(Attribute.WEIGHT)) {
      stream.sample(time, Math.max(0, attributes.get(Attribute.WEIGHT)), stack);
      return;
    }
    boolean first = counted == NEVER;
    count(time);
    long weight = period == null ? unsampled : Math.min(period, time - lastSample);
    lastSample = time;
    if (first) {
      heldTime = time;
      heldContext = stack;
      heldWeight = period == null ? 1 : period;
    } else if (openCalls == 0 && weight > 0) {
      heldWeight = weight;
      finish();
      stream.sample(time, weight, stack);
      unsampled = 0;
    }
  }

  /** Gives the sample that was held back, if one was. */
  void finish() throws IOException {
    if (heldTime != NEVER) {
      stream.sample(heldTime, heldWeight, heldContext);
      heldTime = NEVER;
    }
  }
}
