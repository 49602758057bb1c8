package org.rankline.trace.formats.otf2;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.rankline.trace.Capability;
import org.rankline.trace.RunFacts;
import org.rankline.trace.Track;
import org.rankline.trace.formats.otf2.Definitions.Location;
import org.rankline.trace.read.ProcessSink;
import org.rankline.trace.read.ThreadStream;
import org.rankline.trace.read.TraceSink;

/** One reading of an archive: the definitions, then the processes side by side. */
final class Pass {
  private record Row(Location location, int timeline) {}

  private static final long NANOS_PER_SECOND = 1_000_000_000;

  private final Anchor anchor;
  private final Archive archive;
  private final TraceSink sink;
  private final Warnings warnings;
  private final Definitions definitions = new Definitions();
  private final AddedProperties added;
  private final Context context;
  private final SortedMap<Integer, List<Integer>> timelinesOfRanks = new TreeMap<>();
  private final SortedMap<Integer, List<Row>> rowsOfRanks = new TreeMap<>();
  private final Skipped skipped = new Skipped();
  private final Set<Long> withEvents;
  private final boolean hasLocalDefinitions;
  private volatile String command = "";
  private volatile boolean hasMessages;

  Pass(Anchor anchor, Archive archive, TraceSink sink) throws IOException {
    this.anchor = anchor;
    this.archive = archive;
    this.sink = sink;
    warnings = new Warnings(archive);
    withEvents = archive.locations(Archive.EVENTS);
    hasLocalDefinitions = !archive.locations(Archive.DEFINITIONS).isEmpty();
    readDefinitions();
    added = new AddedProperties(anchor, definitions, warnings);
    context =
        new Context(
            anchor,
            anchor.isOurs(),
            definitions,
            new Regions(definitions, anchor.isOurs(), sink, warnings),
            new Communicators(definitions, warnings),
            new Stacks(definitions, anchor.isOurs(), sink, warnings),
            new Metrics(definitions, sink, warnings),
            warnings,
            definitions.firstTick - added.origin(),
            (double) NANOS_PER_SECOND / definitions.ticksPerSecond);
  }

  void run() throws IOException {
    if (anchor.isOurs()) {
      sink.declare(added.capabilities());
    } else {
      sink.declare(
          Capability.COMMUNICATORS,
          Capability.MESSAGE_SIZES,
          Capability.ROOTS,
          Capability.REQUESTS,
          Capability.POSTING_ORDER);
    }
    Ranks.of(definitions).forEach(this::describe);
    List<Integer> ranks = List.copyOf(rowsOfRanks.keySet());
    if (!sink.readProcesses(
        ranks.size(), (index, process) -> read(ranks.get(index), index == 0, process))) {
      return;
    }
    Optional<Instant> date =
        Optional.of(definitions.date).filter(nanos -> nanos > 0).map(Instant.EPOCH::plusNanos);
    sink.facts(
        new RunFacts(
            added.text(Additions.COMMAND, command), added.text(Additions.MPI, ""), date, true));
    context.communicators().offer(sink, timelinesOfRanks);
    added.jobEnd().ifPresent(sink::jobEnded);
    added.warnings().forEach(sink::warn);
    warnings.report(sink);
    skipped.report(sink, anchor.isOurs(), hasMessages);
  }

  private void readDefinitions() {
    Path file = archive.definitions();
    boolean whole = true;
    try {
      definitions.read(new Input(file, anchor.definitionChunk(), ProcessEvents.LARGEST_BUFFER));
    } catch (Damage damage) {
      warnings.add(file, damage);
      whole = false;
    }
    if (definitions.ticksPerSecond <= 0) {
      warnings.addOfDefinitions("no clock is defined, so ticks are shown as nanoseconds");
      definitions.ticksPerSecond = NANOS_PER_SECOND;
    }
    for (long id : withEvents.stream().sorted().toList()) {
      if (!definitions.locations.containsKey(id)) {
        // Beside whole definitions, it is left from an earlier run with more ranks.
        String outcome = whole ? "left out" : "shown as a process of its own";
        warnings.add(
            archive.file(id, Archive.EVENTS),
            Damage.NOWHERE,
            "its location is not defined, so it is " + outcome);
        if (!whole) {
          definitions.add(new Location(id, Codes.UNDEFINED, Codes.CPU_THREAD, 0, Codes.UNDEFINED));
        }
      }
    }
  }

  /** Gives the sink a process's timelines. A source of metrics has a row only if it has calls. */
  private void describe(int rank, List<Location> locations) {
    locations.sort(Comparator.comparing(Location::isMetric));
    List<Row> rows = new ArrayList<>(1);
    for (Location location : locations) {
      added.ending(location).ifPresent(ending -> sink.ended(rank, ending));
      added
          .clock(location)
          .ifPresent(
              lowest -> {
                sink.clock(lowest, lowest);
                sink.clock(rank, lowest);
              });
      if (added.hasRow(location)) {
        int timeline = sink.timeline(rank, added.thread(location, rows.size()));
        context.metrics().place(location, rank, rows.size());
        rows.add(new Row(location, timeline));
        sink.describe(
            timeline,
            new Track(
                definitions.text(location.name()),
                definitions.host(location),
                kind(location),
                added.cores(location)));
        if (!location.isMetric()) {
          sink.list(timeline);
          timelinesOfRanks.computeIfAbsent(rank, unused -> new ArrayList<>(1)).add(timeline);
        }
      }
    }
    if (!rows.isEmpty()) {
      rowsOfRanks.put(rank, rows);
    }
  }

  private static Track.Kind kind(Location location) {
    return switch (location.type()) {
      case Codes.ACCELERATOR_STREAM -> Track.Kind.GPU_STREAM;
      case Codes.METRIC_LOCATION -> Track.Kind.COUNTER;
      default -> Track.Kind.THREAD;
    };
  }

  /** Runs on any thread. The first process speaks for the command. */
  private void read(int rank, boolean first, ProcessSink process) throws IOException {
    List<Row> rows = rowsOfRanks.getOrDefault(rank, List.of());
    ProcessEvents events = new ProcessEvents(context, rank, rows.size());
    for (Row row : rows) {
      Location location = row.location;
      if (location.events() != 0 || withEvents.contains(location.id())) {
        Path file = archive.file(location.id(), Archive.EVENTS);
        try {
          Input in = new Input(file, anchor.eventChunk(), events.bufferBytes());
          ThreadStream stream = process.stream(row.timeline);
          events.add(
              in, localDefinitions(location.id(), first), location.id(), row.timeline, stream);
          added.totals(location, context.regions(), stream);
        } catch (Damage damage) {
          warnings.add(file, damage);
        }
      }
    }
    events.read(process);
    for (Row row : rows) {
      added
          .openCall(row.location, events, row.timeline)
          .ifPresent(call -> sink.openCall(row.timeline, call));
      added
          .lastStack(row.location)
          .map(context.stacks()::context)
          .ifPresent(stack -> sink.lastStack(row.timeline, stack));
    }
    skipped.addAll(events.skipped);
    if (first) {
      command = events.command;
    }
    if (events.hasMessages) {
      hasMessages = true;
    }
    if (events.hasProbes) {
      sink.declare(Capability.PROBES);
    }
    if (events.hasOneSided) {
      sink.declare(Capability.ONE_SIDED);
    }
  }

  /** A writer leaves these files out for all locations or for none. */
  private LocalDefinitions localDefinitions(long location, boolean withStrings) {
    LocalDefinitions local = new LocalDefinitions();
    if (hasLocalDefinitions) {
      Path file = archive.file(location, Archive.DEFINITIONS);
      try {
        local.read(
            new Input(file, anchor.definitionChunk(), ProcessEvents.LARGEST_BUFFER), withStrings);
      } catch (Damage damage) {
        String effect = ", so the names and times of its location may be wrong";
        warnings.add(file, damage.offset, damage.reason() + effect);
      }
    }
    return local;
  }
}
