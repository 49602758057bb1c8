package org.rankline.trace.formats.recording.ranklog3;

import java.io.IOException;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.rankline.trace.formats.recording.run.Categories;
import org.rankline.trace.formats.recording.run.Communicators;
import org.rankline.trace.formats.recording.run.DamageException;
import org.rankline.trace.formats.recording.run.Links;
import org.rankline.trace.formats.recording.run.Rank;
import org.rankline.trace.formats.recording.run.World;

/**
 * A rank's stream of definitions, and what the communicators and peers of its records stand for.
 */
final class Definitions {
  private static final int FACT = 32;
  private static final int COMM = 33;
  private static final int NAME = 34;
  private static final int USER_STATE = 35;
  private static final int USER_SOLO = 36;
  private static final int WINDOW = 1;
  private static final int FILE = 2;
  private static final int CHANNEL = 3;
  private static final int FIRST_LINK = 4;
  private static final int LINKED = -3;
  private static final int MOST_CHARACTERS = 16_000;

  /** Takes one definition. */
  interface Reader {
    void read(int type, Operands in) throws IOException;
  }

  private record Comm(
      int number,
      int object,
      int parent,
      int link,
      long key,
      List<Operands.Run> members,
      List<Operands.Run> remote) {}

  private record GroupKey(World world, List<Operands.Run> runs, int[] linked) {}

  private record Key(World world, long key) {}

  private record KeyAcrossWorlds(Object link, long key, Set<IntBuffer> groups) {}

  private record EndKey(Links.Side side, long key, int[] members) {}

  private final Rank rank;
  private final List<Comm> acrossWorlds = new ArrayList<>();
  private final Map<Integer, Links.End> ends = new HashMap<>();
  private final Map<EndKey, Integer> endsSoFar = new HashMap<>();
  private final Map<Integer, String> names = new HashMap<>();

  Definitions(Rank rank) {
    this.rank = rank;
  }

  /** Goes through a stream of definitions from its start. */
  static void each(Pieces pieces, Reader reader) throws IOException {
    pieces.rewind();
    Operands stream = new Operands();
    Operands in = new Operands();
    while (stream.hasMore() || pieces.next(stream)) {
      int type = stream.type();
      if (type < Records.FIRST_SIZED || type >= Records.SEND) {
        throw stream.damage("a definition is of the unknown type " + type);
      }
      stream.cut(in);
      reader.read(type, in);
    }
  }

  void read(Pieces pieces, Communicators communicators, Categories categories) throws IOException {
    each(
        pieces,
        (type, in) -> {
          switch (type) {
            case Contexts.CONTEXT -> rank.hasStacks = true;
            case FACT -> fact(in.text(), text(in));
            case COMM -> communicator(in, communicators);
            case NAME -> names.put(in.count(), text(in));
            case USER_STATE, USER_SOLO ->
                categories.describe(in.integer(), in.integer(), text(in), text(in), text(in));
            default -> {}
          }
        });
  }

  static String text(Operands in) throws DamageException {
    String text = in.text();
    return text.length() > MOST_CHARACTERS ? text.substring(0, MOST_CHARACTERS) + "…" : text;
  }

  /** Many ranks say the same, so each text is kept once. */
  private void fact(String key, String value) {
    switch (key) {
      case "mpi" -> rank.mpi = value.strip().replaceAll("\\s+", " ").intern();
      case "cores" -> rank.cores = value.intern();
      case "command" -> rank.command = value.replace('\0', ' ').strip().intern();
      default -> {}
    }
  }

  private void communicator(Operands in, Communicators communicators) throws DamageException {
    int number = in.count();
    int object = in.count();
    int parent = in.count();
    int link = in.count();
    long key = in.unsigned();
    in.unsigned();
    Comm comm = new Comm(number, object, parent, link, key, in.runs(), in.runs());
    if (number == 0) {
      return;
    } else if (link == 0) {
      int[][] groups = groups(comm, Communicators.NOBODY, communicators);
      enter(comm, new Key(rank.world, key), groups, communicators);
      return;
    }
    int side = object - FIRST_LINK;
    if (link == number && side >= 0 && side < Links.Side.values().length) {
      int[] members = groups(comm, Communicators.NOBODY, communicators)[0];
      EndKey end = new EndKey(Links.Side.values()[side], key, members);
      int earlier = endsSoFar.merge(end, 1, Integer::sum) - 1;
      ends.put(number, communicators.links.end(end.side(), key, members, earlier));
    } else if (ends.containsKey(link)) {
      ends.put(number, ends.get(link));
    }
    acrossWorlds.add(comm);
  }

  /** Numbers the communicators that span worlds, once their links are paired, and names all. */
  void complete(Communicators communicators) {
    for (Comm comm : acrossWorlds) {
      Links.End end = ends.get(comm.number());
      int[][] groups =
          groups(comm, end == null ? Communicators.NOBODY : end.remote(), communicators);
      Set<IntBuffer> both = new HashSet<>(Arrays.stream(groups).map(IntBuffer::wrap).toList());
      Object link = end == null ? rank.world : end.link();
      enter(comm, new KeyAcrossWorlds(link, comm.key(), both), groups, communicators);
    }
    names.forEach(
        (number, name) -> {
          Communicators.Entry entry = rank.communicators.get(number);
          if (entry != null && entry.name.isEmpty()) {
            entry.name = name;
          }
        });
  }

  private void enter(Comm comm, Object key, int[][] groups, Communicators communicators) {
    Communicators.Kind kind =
        switch (comm.object()) {
          case WINDOW -> Communicators.Kind.WINDOW;
          case FILE, CHANNEL -> Communicators.Kind.OTHER;
          default -> Communicators.Kind.COMMUNICATOR;
        };
    rank.communicators.put(comm.number(), communicators.entry(key, kind, groups[0], groups[1]));
  }

  private int[][] groups(Comm comm, int[] linked, Communicators communicators) {
    if (comm.members().isEmpty()) {
      Communicators.Entry parent =
          rank.communicators.getOrDefault(comm.parent(), communicators.of(rank.world));
      return new int[][] {parent.members, parent.remote};
    }
    return new int[][] {
      group(comm.members(), linked, communicators), group(comm.remote(), linked, communicators)
    };
  }

  private int[] group(List<Operands.Run> runs, int[] linked, Communicators communicators) {
    return communicators.group(
        new GroupKey(rank.world, runs, linked),
        runs.stream().mapToLong(Operands.Run::count).sum(),
        () -> peers(runs).mapToInt(peer -> process(peer, linked)).toArray());
  }

  static LongStream peers(List<Operands.Run> runs) {
    return runs.stream()
        .flatMapToLong(
            run -> LongStream.range(0, run.count()).map(i -> run.first() + i * run.stride()));
  }

  /** The process that a peer in this communicator is, or {@link World#NO_PROCESS}. */
  int process(int communicator, long peer) {
    Links.End end = peer > LINKED ? null : ends.get(communicator);
    return process(peer, end == null ? Communicators.NOBODY : end.remote());
  }

  private int process(long peer, int[] linked) {
    if (peer > LINKED) {
      return rank.world.process(peer);
    }
    return LINKED - peer < linked.length ? linked[(int) (LINKED - peer)] : World.NO_PROCESS;
  }
}
