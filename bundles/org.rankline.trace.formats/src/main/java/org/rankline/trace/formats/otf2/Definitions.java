package org.rankline.trace.formats.otf2;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.rankline.trace.model.Limits;

/**
 * The global definitions. They may come in any order; of two with one id, the first holds. Names
 * are ids of strings. A record ends before the fields that are newer than its writer.
 */
final class Definitions {
  /** A thread, a stream of an accelerator or a source of metrics. */
  record Location(long id, int name, int type, long events, int group) {
    boolean isMetric() {
      return type == Codes.METRIC_LOCATION;
    }
  }

  /** A process or an accelerator, with the group that made it. */
  record LocationGroup(int node, int creator) {}

  /** A node of the system tree. */
  record Node(int name, int className, int parent) {}

  /** A function or other piece of code; {@code paradigm} is 0 if the archive does not say. */
  record Region(int name, int description, int file, int line, int role, int paradigm) {}

  /** The world ranks of a communicator's members; {@code global} if events name world ranks. */
  record Group(int[] ranks, boolean self, boolean global, boolean mpi) {}

  /** A communicator; {@code remote} is the second group of an intercommunicator, or -1. */
  record Comm(int name, int group, int remote) {}

  /** A window for one-sided calls, or for copies to an accelerator. */
  record Window(int name, int comm) {}

  /** A text that is said of a location. */
  record Property(int name, int value) {}

  private static final int GLOBAL_MEMBERS = 1;

  /** Deeper than any real system tree, so that a circle ends. */
  private static final int MOST_LEVELS = 32;

  final Map<Integer, String> strings = new HashMap<>();
  final Map<Integer, Region> regions = new HashMap<>();
  final Map<Integer, LocationGroup> locationGroups = new HashMap<>();
  final SortedMap<Long, Location> locations = new TreeMap<>(Long::compareUnsigned);
  final Map<Long, List<Property>> properties = new HashMap<>();
  final Map<Integer, Group> groups = new HashMap<>();
  final SortedMap<Integer, Comm> comms = new TreeMap<>(Integer::compareUnsigned);
  final Map<Integer, Window> windows = new HashMap<>();

  /** The communicator of each open file that has one. */
  final Map<Integer, Integer> fileComms = new HashMap<>();

  final Grids grids = new Grids();
  final StackDefinitions stacks = new StackDefinitions();
  final MetricDefinitions metrics = new MetricDefinitions();

  /** The location of each world rank. */
  long[] world = new long[0];

  long ticksPerSecond;
  long firstTick;

  /** Of the first tick, in nanoseconds since 1970. */
  long date = Codes.UNDEFINED;

  private final Map<Integer, Node> nodes = new HashMap<>();
  private final Set<Integer> hosts = new HashSet<>();

  void read(Input in) throws Damage {
    for (int type = in.type(); type != Codes.END_OF_FILE; type = in.type()) {
      in.open();
      switch (type) {
        case DefinitionType.CLOCK -> clock(in);
        case DefinitionType.STRING -> strings.putIfAbsent(in.id(), in.text());
        case DefinitionType.REGION -> regions.putIfAbsent(in.id(), region(in));
        case DefinitionType.CALLING_CONTEXT -> stacks.readContext(in);
        case DefinitionType.SOURCE_LOCATION -> stacks.readSource(in);
        case DefinitionType.INTERRUPT_GENERATOR -> stacks.readGenerator(in);
        case DefinitionType.METRIC_MEMBER -> metrics.readMember(in);
        case DefinitionType.METRIC_CLASS -> metrics.readClass(in);
        case DefinitionType.METRIC_INSTANCE -> metrics.readInstance(in);
        case DefinitionType.NODE -> nodes.putIfAbsent(in.id(), new Node(in.id(), in.id(), in.id()));
        case DefinitionType.NODE_DOMAIN -> domain(in.id(), in.octet());
        case DefinitionType.LOCATION_GROUP ->
            locationGroups.putIfAbsent(in.id(), locationGroup(in));
        case DefinitionType.LOCATION ->
            add(new Location(in.number(), in.id(), in.octet(), in.number(), in.id()));
        case DefinitionType.LOCATION_PROPERTY ->
            property(in.number(), new Property(in.id(), in.id()));
        case DefinitionType.GROUP -> group(in);
        case DefinitionType.COMM ->
            comms.putIfAbsent(in.id(), new Comm(in.id(), in.id(), Codes.UNDEFINED));
        case DefinitionType.INTER_COMM ->
            comms.putIfAbsent(in.id(), new Comm(in.id(), in.id(), in.id()));
        case DefinitionType.WINDOW -> windows.putIfAbsent(in.id(), new Window(in.id(), in.id()));
        case DefinitionType.IO_HANDLE -> ioHandle(in);
        case DefinitionType.CART_DIMENSION -> grids.readDimension(in);
        case DefinitionType.CART_TOPOLOGY -> grids.readTopology(in);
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

  /** Empty if it is not defined. */
  String text(int string) {
    return strings.getOrDefault(string, "");
  }

  /**
   * The nearest node above a location that is marked as a host, or else the one just above it
   * unless that is the root, which EZTrace names for the program.
   */
  String host(Location location) {
    LocationGroup group = locationGroups.get(location.group);
    int nearest = group == null ? Codes.UNDEFINED : group.node;
    int id = nearest;
    for (int level = 0; level < MOST_LEVELS; level++) {
      Node node = nodes.get(id);
      if (node == null) {
        break;
      } else if (hosts.contains(id) || text(node.className).equalsIgnoreCase("node")) {
        return text(node.name);
      }
      id = node.parent;
    }
    Node node = nodes.get(nearest);
    return node == null || node.parent == Codes.UNDEFINED ? "" : text(node.name);
  }

  /** Empty if the node of the system tree is not defined. */
  String nodeName(int id) {
    Node node = nodes.get(id);
    return node == null ? "" : text(node.name);
  }

  private void clock(Input in) throws Damage {
    ticksPerSecond = in.number();
    firstTick = in.number();
    in.number(); // length
    date = in.left() > 0 ? in.number() : Codes.UNDEFINED;
  }

  private static Region region(Input in) throws Damage {
    int name = in.id();
    int description = in.id();
    in.octet(); // type, which in OTF2 1.0 tells only the collectives from the user's functions
    int file = in.id();
    int line = in.id();
    in.id(); // last line
    // OTF2 1.1 added four fields.
    if (in.left() < 4) {
      return new Region(name, description, file, line, 0, 0);
    }
    in.id(); // mangled name
    return new Region(name, description, file, line, in.octet(), in.octet());
  }

  private void ioHandle(Input in) throws Damage {
    int id = in.id();
    in.id(); // name
    in.id(); // file
    in.octet(); // paradigm
    in.id(); // flags
    int comm = in.id();
    if (comm != Codes.UNDEFINED) {
      fileComms.putIfAbsent(id, comm);
    }
  }

  private void domain(int node, int domain) {
    if (domain == Codes.SHARED_MEMORY) {
      hosts.add(node);
    }
  }

  private static LocationGroup locationGroup(Input in) throws Damage {
    in.id(); // name
    in.octet(); // type
    return new LocationGroup(in.id(), in.left() > 0 ? in.id() : Codes.UNDEFINED);
  }

  private void property(long location, Property property) {
    properties.computeIfAbsent(location, unused -> new ArrayList<>(1)).add(property);
  }

  /** The kinds are kept apart, since EZTrace gives the world's locations and ranks one id. */
  private void group(Input in) throws Damage {
    int id = in.id();
    in.id(); // name
    int type =
        switch (in.octet()) {
          case Codes.OLD_COMM_GROUP -> Codes.COMM_GROUP;
          case Codes.OLD_COMM_SELF -> Codes.COMM_SELF;
          case Codes.OLD_COMM_LOCATIONS -> Codes.COMM_LOCATIONS;
          default -> 0;
        };
    long[] members = new long[in.count()];
    for (int i = 0; i < members.length; i++) {
      members[i] = in.number();
    }
    boolean mpi = true;
    boolean global = false;
    if (in.left() > 0) {
      type = in.octet();
      mpi = in.octet() == Codes.MPI;
      global = (in.id() & GLOBAL_MEMBERS) != 0;
    }
    if (mpi && type == Codes.COMM_LOCATIONS && world.length == 0) {
      world = members;
    } else if (type == Codes.COMM_SELF || mpi && type == Codes.COMM_GROUP) {
      int[] ranks = Arrays.stream(members).mapToInt(member -> (int) member).toArray();
      groups.putIfAbsent(id, new Group(ranks, type == Codes.COMM_SELF, global, mpi));
    }
  }
}
