package org.rankline.trace.formats.otf2;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.rankline.trace.model.Limits;

/** The global definitions. They may come in any order; of two with one id, the first holds. */
final class Definitions {
  /** A thread, a stream of an accelerator or a source of metrics. */
  record Location(long id, boolean metric, long events, int group) {}

  /** The world ranks of a communicator's members; {@code global} if events name world ranks. */
  record Group(int[] ranks, boolean self, boolean global) {}

  /** A communicator; {@code remote} is the second group of an intercommunicator, or -1. */
  record Comm(int name, int group, int remote) {}

  // Types of record.
  private static final int CLOCK = 5;
  private static final int STRING = 10;
  private static final int LOCATION_GROUP = 13;
  private static final int LOCATION = 14;
  private static final int REGION = 15;
  private static final int GROUP = 18;
  private static final int COMM = 22;
  private static final int CALLING_CONTEXT = 34;
  private static final int INTER_COMM = 43;

  // Types of group.
  private static final int COMM_LOCATIONS = 4;
  private static final int COMM_GROUP = 5;
  private static final int COMM_SELF = 6;

  private static final int METRIC_LOCATION = 3;
  private static final int MPI = 4;
  private static final int GLOBAL_MEMBERS = 1;

  final Map<Integer, String> strings = new HashMap<>();
  final Map<Integer, Integer> regionNames = new HashMap<>();
  final Map<Integer, Integer> contextRegions = new HashMap<>();

  /** For a location group such as an accelerator's, the group that made it. */
  final Map<Integer, Integer> creators = new HashMap<>();

  final SortedMap<Long, Location> locations = new TreeMap<>(Long::compareUnsigned);
  final Map<Integer, Group> groups = new HashMap<>();
  final SortedMap<Integer, Comm> comms = new TreeMap<>(Integer::compareUnsigned);

  /** The location of each world rank. */
  long[] world = new long[0];

  long ticksPerSecond;
  long firstTick;

  void read(Input in) throws Damage {
    for (int type = in.type(); type != Input.END_OF_FILE; type = in.type()) {
      in.open();
      switch (type) {
        case CLOCK -> {
          ticksPerSecond = in.number();
          firstTick = in.number();
        }
        case STRING -> strings.putIfAbsent(in.id(), in.text());
        case REGION -> regionNames.putIfAbsent(in.id(), in.id());
        case CALLING_CONTEXT -> contextRegions.putIfAbsent(in.id(), in.id());
        case LOCATION_GROUP -> locationGroup(in);
        case LOCATION -> location(in);
        case GROUP -> group(in);
        case COMM -> comms.putIfAbsent(in.id(), new Comm(in.id(), in.id(), -1));
        case INTER_COMM -> comms.putIfAbsent(in.id(), new Comm(in.id(), in.id(), in.id()));
        default -> {
          // The others describe what is not shown.
        }
      }
      in.close();
    }
  }

  void add(Location location) {
    locations.putIfAbsent(location.id, location);
    if (locations.size() > Limits.TIMELINES) {
      throw new Limits.Exceeded(Limits.TIMELINES, "locations");
    }
  }

  private void locationGroup(Input in) throws Damage {
    int id = in.id();
    in.id(); // name
    in.octet(); // type
    in.id(); // node
    int creator = in.left() > 0 ? in.id() : -1;
    if (creator != -1) {
      creators.putIfAbsent(id, creator);
    }
  }

  private void location(Input in) throws Damage {
    long id = in.number();
    in.id(); // name
    add(new Location(id, in.octet() == METRIC_LOCATION, in.number(), in.id()));
  }

  /** The kinds are kept apart, since EZTrace gives the world's locations and ranks one id. */
  private void group(Input in) throws Damage {
    int id = in.id();
    in.id(); // name
    in.octet(); // type, as OTF2 1.1 had it
    long[] members = new long[in.count()];
    for (int i = 0; i < members.length; i++) {
      members[i] = in.number();
    }
    if (in.left() <= 0) {
      return;
    }
    int type = in.octet();
    boolean mpi = in.octet() == MPI;
    boolean global = (in.id() & GLOBAL_MEMBERS) != 0;
    if (mpi && type == COMM_LOCATIONS && world.length == 0) {
      world = members;
    } else if (type == COMM_SELF || mpi && type == COMM_GROUP) {
      int[] ranks = Arrays.stream(members).mapToInt(member -> (int) member).toArray();
      groups.putIfAbsent(id, new Group(ranks, type == COMM_SELF, global));
    }
  }
}
