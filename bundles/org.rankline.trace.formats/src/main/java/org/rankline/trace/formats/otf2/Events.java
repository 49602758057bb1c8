package org.rankline.trace.formats.otf2;

import java.io.IOException;
import java.util.StringJoiner;
import org.rankline.trace.formats.otf2.Additions.Attribute;
import org.rankline.trace.model.Limits;
import org.rankline.trace.read.ThreadStream;

/** The event file of one location, read into its stream a time stamp at a time. */
final class Events {
  private static final long NEVER = Long.MIN_VALUE;
  private static final int MOST_ARGUMENTS = 256;

  final Input in;
  final LocalDefinitions local;

  /** The time of the next record. */
  long time = -Limits.TIME;

  private final ProcessEvents process;
  private final Context context;
  private final ThreadStream stream;
  private final Attributes attributes = new Attributes();
  private final MpiRecords mpi;

  /** When the tracer had written its buffer, if it has just begun to. */
  private long flushEnd = NEVER;

  Events(
      ProcessEvents process, Input in, LocalDefinitions local, int timeline, ThreadStream stream) {
    this.process = process;
    this.in = in;
    this.local = local;
    this.stream = stream;
    context = process.context;
    mpi = new MpiRecords(process, in, local, timeline, stream, attributes);
  }

  /** Reads up to and including the next time stamp; false if the file ends first. */
  boolean step() throws IOException {
    try {
      for (int type = in.type(); type != Codes.END_OF_FILE; type = in.type()) {
        if (type == EventType.TIME_STAMP) {
          long next = nanos(in.word());
          if (flushEnd != NEVER && next > time) {
            flush(next);
          }
          time = next;
          return true;
        } else if (time == -Limits.TIME) {
          throw in.damaged();
        }
        take(type);
        if (type != EventType.ATTRIBUTES) {
          attributes.clear();
        }
      }
    } catch (Damage damage) {
      context.warnings().add(in.path, damage);
    }
    return false;
  }

  private long nanos(long tick) throws Damage {
    long ticks = local.correct(tick) - context.firstTick();
    long nanos = context.nanosPerTick() == 1 ? ticks : Math.round(ticks * context.nanosPerTick());
    if (nanos <= -Limits.TIME || nanos >= Limits.TIME) {
      throw new Damage(in.start, "a time out of range; the rest of this file is left out");
    }
    return nanos;
  }

  private void take(int type) throws IOException, Damage {
    if (type == EventType.ENTER) {
      enter(context.regions().get(local.regions.global(in.id())));
    } else if (type == EventType.LEAVE) {
      leave(context.regions().get(local.regions.global(in.id())));
    } else if (EventType.isBare(type)) {
      mpi.takeRequest(type, in.number());
    } else {
      in.open();
      if (!mpi.take(type, time)) {
        takeOther(type);
      }
      in.close();
    }
  }

  private void takeOther(int type) throws IOException, Damage {
    switch (type) {
      case EventType.CONTEXT_ENTER ->
          enter(context.regions().ofContext(local.contexts.global(in.id())));
      case EventType.CONTEXT_LEAVE ->
          leave(context.regions().ofContext(local.contexts.global(in.id())));
      case EventType.ATTRIBUTES -> {
        if (context.ours()) {
          attributes.read(in);
        }
      }
      case EventType.BUFFER_FLUSH -> flushEnd = nanos(in.word());
      case EventType.MEASUREMENT -> measurement(in.octet());
      case EventType.PROGRAM_BEGIN -> command();
      case EventType.SAMPLE -> process.skipped.samples++;
      case EventType.METRIC -> process.skipped.metrics++;
      default ->
          process.skipped.unknown +=
              type < EventType.BUFFER_FLUSH || type > EventType.NEWEST ? 1 : 0;
    }
  }

  private void enter(Regions.Region region) throws IOException {
    mpi.entered(region.call());
    if (region.isInstant()) {
      stream.event(region.category(), time);
    } else if (!attributes.has(Attribute.PIECE)) {
      stream.enter(region.category(), time);
      if (attributes.has(Attribute.COMMUNICATOR)) {
        stream.communicator(
            context
                .communicators()
                .get((int) attributes.get(Attribute.COMMUNICATOR))
                .number(process.rank));
      }
    }
  }

  private void leave(Regions.Region region) throws IOException {
    mpi.leaving();
    if (region.isInstant() || attributes.has(Attribute.PIECE)) {
      return;
    }
    if (!attributes.isEmpty()) {
      mpi.takeAdditions();
    }
    if (!stream.leave(region.category(), time)) {
      context.warnings().add(in, "a state ends before it starts, and is shown with no length");
    }
  }

  /** The event that found the buffer full has the time of the flush's start, and comes after it. */
  private void flush(long nextTime) throws IOException {
    if (flushEnd > time) {
      int category = context.regions().flush().category();
      stream.enter(category, time);
      stream.leave(category, Math.min(flushEnd, nextTime));
    }
    flushEnd = NEVER;
  }

  private void measurement(int mode) throws IOException {
    if (mode == Codes.MEASUREMENT_ON) {
      process.resume(stream, time);
    } else if (attributes.has(Attribute.STOPPED)) {
      stream.stop(time);
    } else {
      process.pause(stream, time);
    }
  }

  private void command() throws Damage {
    StringJoiner words = new StringJoiner(" ");
    words.add(context.definitions().text(local.strings.global(in.id())));
    for (int left = Math.min(in.count(), MOST_ARGUMENTS); left > 0; left--) {
      words.add(context.definitions().text(local.strings.global(in.id())));
    }
    process.command = words.toString();
  }
}
