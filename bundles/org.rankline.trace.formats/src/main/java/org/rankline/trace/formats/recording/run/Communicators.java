package org.rankline.trace.formats.recording.run;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.rankline.trace.Communicator;
import org.rankline.trace.Window;
import org.rankline.trace.formats.common.ViewRows;
import org.rankline.trace.model.Limits;
import org.rankline.trace.read.TraceSink;

/** Numbers the communicators of a run in the order in which the survey meets them. */
public final class Communicators {
  public static final int[] NOBODY = {};

  /** A window, a file and a partitioned transfer each have an order of their own, as these do. */
  public enum Kind {
    WORLD,
    COMMUNICATOR,
    WINDOW,
    OTHER
  }

  /** A communicator of the trace. Its groups hold processes, and may be shared with others. */
  public static final class Entry {
    public final int number;
    public final Kind kind;
    public final int[] members;
    public final int[] remote;
    public String name = "";

    private Entry(int number, Kind kind, int[] members, int[] remote) {
      this.number = number;
      this.kind = kind;
      this.members = members;
      this.remote = remote;
    }
  }

  public final Links links = new Links();

  private final Map<Object, Entry> entries = new LinkedHashMap<>();
  private final Map<Object, int[]> groups = new HashMap<>();
  private final List<Entry> worlds = new ArrayList<>();
  private long listed;

  /** The worlds have the first numbers. */
  public Communicators(List<World> all) {
    for (World world : all) {
      int[] members = IntStream.range(0, world.size()).map(world::process).toArray();
      Entry entry = entry(world, Kind.WORLD, members, NOBODY);
      entry.name = entry.number == 0 ? "" : "MPI_COMM_WORLD";
      worlds.add(entry);
    }
  }

  public Entry of(World world) {
    return worlds.get(world.number());
  }

  /** The one with this key, which all its members give and no other communicator has. */
  public Entry entry(Object key, Kind kind, int[] members, int[] remote) {
    return entries.computeIfAbsent(key, k -> new Entry(entries.size(), kind, members, remote));
  }

  /** The group with this key, made once however many ranks and communicators have it. */
  public int[] group(Object key, long size, Supplier<int[]> members) {
    return groups.computeIfAbsent(
        key,
        k -> {
          listed += size;
          if (listed > Limits.MEMBERS) {
            throw new Limits.Exceeded(Limits.MEMBERS, "members of communicators");
          }
          return members.get();
        });
  }

  public void declare(TraceSink sink) throws IOException {
    for (Entry entry : entries.values()) {
      sink.communicator(new Communicator(entry.number, entry.name, entry.members, entry.remote));
      if (entry.kind == Kind.WINDOW) {
        sink.window(new Window(entry.number, entry.name, entry.number));
      }
    }
  }

  /** Offers a view map with a row for each member, if the program made a communicator. */
  public void offerMap(TraceSink sink, IntFunction<List<Integer>> timelinesOfProcess) {
    List<Entry> made =
        entries.values().stream()
            .filter(entry -> entry.kind == Kind.COMMUNICATOR)
            .filter(entry -> entry.members.length + entry.remote.length > 1)
            .toList();
    if (made.isEmpty()) {
      return;
    }
    ViewRows rows = new ViewRows();
    for (Entry world : worlds) {
      String label = worlds.size() == 1 ? "world" : "world " + (world.number + 1);
      addRows(rows, label, world.members, timelinesOfProcess);
    }
    Map<Long, String> labels =
        ViewRows.labels(
            made.stream()
                .collect(Collectors.toMap(entry -> (long) entry.number, entry -> entry.name)));
    long count = 0;
    for (int i = 0; i < made.size() && count <= ViewRows.CAP; i++) {
      Entry entry = made.get(i);
      String label = Objects.requireNonNull(labels.get((long) entry.number));
      addRows(rows, label, entry.members, timelinesOfProcess);
      addRows(rows, label + " remote", entry.remote, timelinesOfProcess);
      count += entry.members.length + entry.remote.length;
    }
    sink.viewMap(rows.toMap("Communicators"));
  }

  private static void addRows(
      ViewRows rows, String label, int[] members, IntFunction<List<Integer>> timelinesOfProcess) {
    for (int rank = 0; rank < members.length; rank++) {
      if (members[rank] >= 0) {
        rows.add(label + " rank " + rank, timelinesOfProcess.apply(members[rank]));
      }
    }
  }
}
