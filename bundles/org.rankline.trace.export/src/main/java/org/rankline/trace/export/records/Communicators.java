package org.rankline.trace.export.records;

import java.io.IOException;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.rankline.trace.Communicator;
import org.rankline.trace.Window;
import org.rankline.trace.formats.otf2.Additions;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.CounterTrack;
import org.rankline.trace.model.Limits;
import org.rankline.trace.model.Timeline;

/** A trace's communicators, numbered from the world's 0 on, to turn processes back into ranks. */
public final class Communicators {
  /** A communicator. Unless it is an intercommunicator, its two groups are the same. */
  public record Comm(int id, String name, Group first, Group second) {
    public boolean isInter() {
      return first != second;
    }

    /** The group of a member. */
    public Group local(int process) {
      return isInter() && first.rank(process) < 0 ? second : first;
    }

    /** The group in which a member's peers have their ranks. */
    public Group peers(int process) {
      return isInter() && first.rank(process) >= 0 ? second : first;
    }

    public boolean has(int process) {
      return local(process).rank(process) >= 0;
    }
  }

  private record Lane(long communicator, int lane) {}

  /** Lanes have numbers from here on, where readers make up none. */
  private static final long FIRST_LANE = 1L << 38;

  private final Query query;
  private final List<Long> numbersById = new ArrayList<>();
  private final List<Comm> all = new ArrayList<>();
  private final Map<Long, Comm> byNumber = new HashMap<>();
  private final Map<Lane, Comm> lanes = new HashMap<>();
  private final Map<IntBuffer, Group> groups = new HashMap<>();
  private final Map<Long, Window> windows = new HashMap<>();
  private final Group everyone;

  Communicators(Query query, int greatestPeer) throws IOException {
    this.query = query;
    List<Timeline> timelines = query.overview().timelines();
    int greatest =
        Math.max(
            greatestPeer, timelines.isEmpty() ? 0 : timelines.get(timelines.size() - 1).process());
    for (CounterTrack counter : query.overview().counters()) {
      greatest = Math.max(greatest, counter.process());
    }
    if (greatest >= Limits.TIMELINES) {
      throw new IOException(
          String.format(
              Locale.ROOT,
              "the trace has a rank %,d, and this format would need all ranks up to it; export it as JSON",
              greatest));
    }
    long[] numbers = query.communicators();
    for (long number : numbers) {
      Communicator described = query.communicator(number).orElseThrow();
      for (int[] members : List.of(described.members(), described.remote())) {
        greatest = Math.max(greatest, known(members).max().orElse(0));
      }
    }
    everyone = group(IntStream.rangeClosed(0, greatest).toArray());
    Group world =
        query
            .communicator(0)
            .map(described -> group(described.members()))
            .filter(group -> group.size() > 0)
            .orElse(everyone);
    byNumber.put(0L, add(0, "MPI_COMM_WORLD", world, world));
    for (long number : numbers) {
      Communicator described = query.communicator(number).orElseThrow();
      Group first = group(described.members());
      Group second = group(described.remote());
      if (number != 0 && first.size() > 0) {
        byNumber.put(
            number, add(number, described.name(), first, second.size() > 0 ? second : first));
      }
    }
    query.windows().forEach(window -> windows.put(window.number(), window));
  }

  /** All processes, with those between them that left no records. */
  public Group everyone() {
    return everyone;
  }

  /** By id. It grows as further ones are asked for. */
  public List<Comm> all() {
    return all;
  }

  /** One that the trace does not describe has all processes. */
  public Comm get(long number) {
    return byNumber.computeIfAbsent(number, unused -> add(number, "", everyone, everyone));
  }

  /** The number that it has in the trace. */
  public long number(Comm comm) {
    return numbersById.get(comm.id());
  }

  /** What the trace says of it. */
  public Optional<Communicator> description(Comm comm) {
    return query.communicator(number(comm));
  }

  /** The communicator to write a process's message on; both ends get the same. */
  public Comm of(MessageEnd end, int process) {
    Comm comm = get(end.communicator());
    boolean fits = comm.has(process) && comm.peers(process).rank(end.peer()) >= 0;
    return fits && end.lane() == 0
        ? comm
        : apart(new Lane(end.communicator(), end.lane()), "lane " + end.lane());
  }

  /** A communicator with only sends or only receives, on which therefore nothing pairs. */
  public Comm unmatched(boolean sends) {
    return apart(new Lane(0, sends ? -1 : -2), sends ? "unmatched sends" : "unmatched receives");
  }

  public Window window(long number) {
    return windows.computeIfAbsent(number, unused -> new Window(number, "", 0));
  }

  /** The group of those among these processes that the trace knows. */
  public Group group(int[] processes) {
    return groups.computeIfAbsent(
        IntBuffer.wrap(known(processes).toArray()), members -> new Group(members.array()));
  }

  private static IntStream known(int[] processes) {
    return Arrays.stream(processes).filter(process -> process >= 0 && process < Limits.TIMELINES);
  }

  private Comm apart(Lane lane, String name) {
    return lanes.computeIfAbsent(
        lane, unused -> add(FIRST_LANE + all.size(), Additions.APART + name, everyone, everyone));
  }

  private Comm add(long number, String name, Group first, Group second) {
    Comm comm = new Comm(all.size(), name, first, second);
    all.add(comm);
    numbersById.add(number);
    return comm;
  }
}
