package org.rankline.trace.formats.otf2;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
  final StackEvents stacks;

  /** The time of the next record. */
  long time = -Limits.TIME;

  private final ProcessEvents process;
  private final Context context;
  private final ThreadStream stream;
  private final Attributes attributes = new Attributes();
  private final MpiRecords mpi;
  private final long location;

  /** By global id of class or instance. */
  private final Map<Integer, List<MetricSeries>> metrics = new HashMap<>();

  /** When the tracer had written its buffer, if it has just begun to. */
  private long flushEnd = NEVER;

  Events(
      ProcessEvents process,
      Input in,
      LocalDefinitions local,
      long location,
      int timeline,
      ThreadStream stream) {
    this.process = process;
    this.in = in;
    this.local = local;
    this.stream = stream;
    this.location = location;
    context = process.context;
    stacks = new StackEvents(context, local, stream);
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
      enter(local.regions.global(in.id()), 0);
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
      case EventType.CONTEXT_ENTER -> {
        int entered = local.contexts.global(in.id());
        enter(regionOf(entered), context.stacks().caller(entered));
      }
      case EventType.CONTEXT_LEAVE ->
          leave(context.regions().get(regionOf(local.contexts.global(in.id()))));
      case EventType.ATTRIBUTES -> attributes();
      case EventType.BUFFER_FLUSH -> flushEnd = nanos(in.word());
      case EventType.MEASUREMENT -> measurement(in.octet());
      case EventType.PROGRAM_BEGIN -> command();
      case EventType.SAMPLE -> stacks.sample(in, attributes, time);
      case EventType.METRIC -> metric(local.metrics.global(in.id()));
      default ->
          process.skipped.unknown +=
              type < EventType.BUFFER_FLUSH || type > EventType.NEWEST ? 1 : 0;
    }
  }

  /** Those of other writers matter only if they can name a site. */
  private void attributes() throws Damage {
    StackDefinitions defined = context.definitions().stacks;
    if (context.ours() || defined.contexts() > 0 || !defined.sources.isEmpty()) {
      attributes.read(in, context.ours());
    }
  }

  private int regionOf(int callingContext) {
    StackDefinitions defined = context.definitions().stacks;
    return defined.field(defined.position(callingContext), StackDefinitions.Field.REGION);
  }

  private void metric(int id) throws IOException, Damage {
    List<MetricSeries> members = metrics.get(id);
    if (members == null) {
      members = context.metrics().open(id, location);
      if (!members.isEmpty()) {
        metrics.put(id, members);
      }
    }
    for (MetricSeries member : members.subList(0, Math.min(members.size(), in.octet()))) {
      int type = in.octet();
      long bits = in.number();
      if (in.left() < 0) {
        throw in.damaged();
      }
      member.add(time, type, bits);
    }
  }

  /** Gives what waited for the end of the file. */
  void finish() throws IOException {
    stacks.finish();
    for (List<MetricSeries> members : metrics.values()) {
      for (MetricSeries member : members) {
        member.finish(time);
      }
    }
  }

  /** The caller is 0 unless the record itself names it. */
  private void enter(int id, int caller) throws IOException {
    Regions.Region region = context.regions().get(id);
    mpi.entered(region.call());
    if (region.isInstant()) {
      stream.event(region.category(), time);
    } else if (!attributes.has(Attribute.PIECE)) {
      stream.enter(region.category(), time);
      int site = stacks.enter(id, region.call() != null, attributes, time);
      stream.site(caller == 0 ? site : caller);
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
    stacks.leave(region.call() != null, time);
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
