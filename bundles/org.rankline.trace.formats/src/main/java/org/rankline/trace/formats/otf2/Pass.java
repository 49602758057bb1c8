package org.rankline.trace.formats.otf2;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.rankline.trace.read.TraceSink;

/**
 * One reading of an archive. The process that is furthest behind takes the next turn, so that few
 * messages wait for their other half; within a process, threads are merged exactly by time.
 */
final class Pass {
  private static final class Rank {
    private final PriorityQueue<Events> threads =
        new PriorityQueue<>(1, Comparator.comparingLong(events -> events.time));
    private Requests requests;
    private long time = Long.MIN_VALUE;
  }

  // Shared out among the locations or processes, so that more of them take little more memory.
  private static final int BUFFER_BYTES = 32 << 20;
  private static final int STEPS_IN_A_ROUND = 1 << 18;
  private static final int REQUESTS = 1 << 19;

  static final int LARGEST_BUFFER = 1 << 17;
  private static final long NANOS_PER_SECOND = 1_000_000_000;

  private final Anchor anchor;
  private final Archive archive;
  private final TraceSink sink;
  private final Warnings warnings;
  private final Definitions definitions = new Definitions();
  private final Map<IdMap, IdMap> tables = new HashMap<>();
  private final SortedMap<Integer, List<Integer>> timelinesOfRanks = new TreeMap<>();
  private final List<Rank> ranks = new ArrayList<>();
  private final Set<Long> withEvents;
  private final boolean hasLocalDefinitions;
  private long bytes;

  Pass(Anchor anchor, Archive archive, TraceSink sink) throws IOException {
    this.anchor = anchor;
    this.archive = archive;
    this.sink = sink;
    warnings = new Warnings(archive);
    withEvents = archive.locations(Archive.EVENTS);
    hasLocalDefinitions = !archive.locations(Archive.DEFINITIONS).isEmpty();
  }

  void run() throws IOException {
    readDefinitions();
    Events.Shared shared =
        new Events.Shared(
            new Regions(definitions, sink, warnings),
            new Communicators(definitions, warnings),
            new Messages(sink),
            new Skipped(),
            warnings,
            definitions.firstTick,
            (double) NANOS_PER_SECOND / definitions.ticksPerSecond);
    if (!open(shared) || !merge()) {
      return;
    }
    long incomplete = 0;
    for (Rank rank : ranks) {
      incomplete += rank.requests.finish();
    }
    shared.messages().finish();
    shared.communicators().offer(sink, timelinesOfRanks);
    warnings.report(sink);
    if (incomplete > 0) {
      sink.warn(
          String.format(
              Locale.ROOT,
              "non-blocking receives whose completion is not recorded: %,d; their messages have no"
                  + " arrow, and others with the same sender and tag may be paired wrongly",
              incomplete));
    }
    shared.skipped().report(sink);
  }

  private void readDefinitions() {
    Path file = archive.definitions();
    boolean whole = true;
    try {
      definitions.read(new Input(file, anchor.definitionChunk(), LARGEST_BUFFER));
    } catch (Damage damage) {
      warnings.add(file, damage);
      whole = false;
    }
    if (definitions.ticksPerSecond <= 0) {
      warnings.add(file, Damage.NOWHERE, "no clock is defined, so ticks are shown as nanoseconds");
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
          definitions.add(new Definitions.Location(id, false, 0, -1));
        }
      }
    }
  }

  /** Opens every location; false if the sink wants no more. */
  private boolean open(Events.Shared shared) {
    SortedMap<Integer, List<Definitions.Location>> processes = Ranks.of(definitions);
    int buffer = share(BUFFER_BYTES, definitions.locations.size(), 256, LARGEST_BUFFER);
    int capacity = share(REQUESTS, processes.size(), 64, REQUESTS);
    for (int process : processes.keySet()) {
      Rank rank = new Rank();
      rank.requests = new Requests(shared.messages(), capacity);
      ranks.add(rank);
      List<Definitions.Location> locations = processes.get(process);
      locations.sort(Comparator.comparing(Definitions.Location::metric));
      for (int thread = 0; thread < locations.size(); thread++) {
        Definitions.Location location = locations.get(thread);
        int timeline = sink.timeline(process, thread);
        if (!location.metric()) {
          sink.list(timeline);
          timelinesOfRanks.computeIfAbsent(process, unused -> new ArrayList<>(1)).add(timeline);
        }
        if (location.events() != 0 || withEvents.contains(location.id())) {
          Path file = archive.file(location.id(), Archive.EVENTS);
          try {
            Input in = new Input(file, anchor.eventChunk(), buffer);
            LocalDefinitions local = localDefinitions(location.id());
            rank.threads.add(new Events(in, shared, local, rank.requests, sink, process, timeline));
            bytes += in.size;
          } catch (Damage damage) {
            warnings.add(file, damage);
          }
        }
        if (!sink.advance(0)) {
          return false;
        }
      }
    }
    return true;
  }

  /** A writer leaves these files out for all locations or for none. */
  private LocalDefinitions localDefinitions(long location) {
    LocalDefinitions local = new LocalDefinitions();
    if (hasLocalDefinitions) {
      Path file = archive.file(location, Archive.DEFINITIONS);
      try {
        local.read(new Input(file, anchor.definitionChunk(), LARGEST_BUFFER), tables);
      } catch (Damage damage) {
        String effect = ", so the names and times of its location may be wrong";
        warnings.add(file, damage.offset, damage.getMessage() + effect);
      }
    }
    return local;
  }

  /** Reads all events; false if the sink wants no more. */
  private boolean merge() throws IOException {
    int steps = share(STEPS_IN_A_ROUND, ranks.size(), 8, 1024);
    PriorityQueue<Rank> queue = new PriorityQueue<>(Comparator.comparingLong(rank -> rank.time));
    ranks.stream().filter(rank -> !rank.threads.isEmpty()).forEach(queue::add);
    long done = 0;
    while (!queue.isEmpty()) {
      Rank rank = queue.remove();
      for (int left = steps; left > 0 && !rank.threads.isEmpty(); ) {
        Events events = rank.threads.remove();
        long until = rank.threads.isEmpty() ? Long.MAX_VALUE : rank.threads.peek().time;
        long before = events.in.position();
        boolean more;
        do {
          more = events.step();
        } while (--left > 0 && more && events.time <= until);
        done += events.in.position() - before;
        if (more) {
          rank.threads.add(events);
        }
      }
      if (!rank.threads.isEmpty()) {
        rank.time = rank.threads.peek().time;
        queue.add(rank);
      }
      if (!sink.advance(Math.min(1, (double) done / bytes))) {
        return false;
      }
    }
    return true;
  }

  private static int share(int whole, int takers, int least, int most) {
    return Math.max(least, Math.min(most, whole / Math.max(1, takers)));
  }
}
