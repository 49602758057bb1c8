package org.rankline.trace.export.otf2;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.rankline.trace.Category;
import org.rankline.trace.Paradigm;
import org.rankline.trace.Shape;
import org.rankline.trace.Track;
import org.rankline.trace.Window;
import org.rankline.trace.export.otf2.Otf2Export.Location;
import org.rankline.trace.export.records.Communicators.Comm;
import org.rankline.trace.export.records.Group;
import org.rankline.trace.formats.otf2.Additions;
import org.rankline.trace.formats.otf2.Codes;
import org.rankline.trace.formats.otf2.DefinitionType;
import org.rankline.trace.model.Overview;
import org.rankline.trace.mpi.MpiCall;

/** The global definitions, each after those that it refers to and in the order of their ids. */
final class DefinitionFile {
  private static final int BUFFER_BYTES = 1 << 17;
  private static final long NANOS_PER_SECOND = 1_000_000_000;
  private static final int NONE = Codes.UNDEFINED;

  /** A class of paradigm. */
  private static final int OF_PROCESSES = 0;

  /** A type of location group. */
  private static final int PROCESS = 1;

  /** The id of the system tree's root, and its domain. */
  private static final int MACHINE = 0;

  /** The type of a property's value. */
  private static final int STRING = 11;

  /** OTF2 wants ten bytes for each location, so that a group of all has room in a chunk. */
  final int chunk;

  long count;

  private final Otf2Export export;
  private final Overview overview;
  private final ChunkedFile file;
  private final Map<String, Integer> strings = new HashMap<>();
  private final Map<String, Integer> nodes = new HashMap<>();

  DefinitionFile(Otf2Export export, Path path) {
    this.export = export;
    overview = export.excerpt.overview();
    chunk = Codes.LEAST_CHUNK * (1 + 10 * export.locations.size() / Codes.LEAST_CHUNK);
    file = new ChunkedFile(path, chunk, BUFFER_BYTES);
  }

  void write() throws IOException {
    long date =
        overview
            .facts()
            .started()
            .map(
                at ->
                    at.getEpochSecond() * NANOS_PER_SECOND
                        + at.getNano()
                        + export.origin
                        + export.firstTick)
            .orElse((long) NONE);
    put(
        DefinitionType.CLOCK,
        new Fields()
            .number(NANOS_PER_SECOND)
            .number(export.firstTick)
            .number(export.lastTick - export.firstTick + 1)
            .number(date));
    string("");
    put(
        DefinitionType.PARADIGM,
        new Fields().octet(Codes.MPI).id(string("MPI")).octet(OF_PROCESSES));
    for (Additions.Attribute attribute : Additions.Attribute.values()) {
      String name = "rankline::" + attribute.name().toLowerCase(Locale.ROOT);
      put(
          DefinitionType.ATTRIBUTE,
          new Fields()
              .id(attribute.ordinal())
              .id(string(name))
              .octet(attribute.type())
              .id(string("")));
    }
    node(MACHINE, "machine", "machine", NONE, MACHINE);
    Fields ranks = locations();
    for (int category = 0; category < overview.categories().size(); category++) {
      region(category);
    }
    new StackDefinitions(export, this).write();
    communicators(ranks);
    file.finish();
  }

  /** Returns the location of each rank. */
  private Fields locations() throws IOException {
    Fields ranks = new Fields();
    int thread = 0;
    for (int id = 0; id < export.locations.size(); id++) {
      Location location = export.locations.get(id);
      Track track = track(location);
      thread =
          id > 0 && export.locations.get(id - 1).process() == location.process() ? thread + 1 : 0;
      if (thread == 0) {
        ranks.number(id);
        put(
            DefinitionType.LOCATION_GROUP,
            new Fields()
                .id(location.process())
                .id(string("MPI Rank " + location.process()))
                .octet(PROCESS)
                .id(host(track.host()))
                .id(NONE));
      }
      String name =
          !track.name().isEmpty()
              ? track.name()
              : thread == 0 ? "Master thread" : "Thread " + thread;
      int type =
          switch (track.kind()) {
            case THREAD -> Codes.CPU_THREAD;
            case GPU_STREAM -> Codes.ACCELERATOR_STREAM;
            case COUNTER -> Codes.METRIC_LOCATION;
          };
      put(
          DefinitionType.LOCATION,
          new Fields()
              .number(id)
              .id(string(name))
              .octet(type)
              .number(location.events())
              .id(location.process()));
      for (Map.Entry<String, String> each : new LocationProperties(export, location, thread).all) {
        property(id, each.getKey(), each.getValue());
      }
    }
    return ranks;
  }

  private Track track(Location location) {
    if (location.timeline() >= 0) {
      return overview.tracks().get(location.timeline());
    }
    return location.events() == 0
        ? Track.UNNAMED
        : new Track("Counters", "", Track.Kind.COUNTER, "");
  }

  private void property(int location, String name, String value) throws IOException {
    int text = string(value);
    put(
        DefinitionType.LOCATION_PROPERTY,
        new Fields().number(location).id(string(name)).id(text).octet(STRING).id(text));
  }

  /** The id of a host's node. Ranks whose host is not known share one with no name. */
  private int host(String name) throws IOException {
    if (nodes.putIfAbsent(name, 1 + nodes.size()) == null) {
      node(nodes.size(), name, "node", MACHINE, Codes.SHARED_MEMORY);
    }
    return nodes.getOrDefault(name, MACHINE);
  }

  private void node(int id, String name, String className, int parent, int domain)
      throws IOException {
    put(DefinitionType.NODE, new Fields().id(id).id(string(name)).id(string(className)).id(parent));
    put(DefinitionType.NODE_DOMAIN, new Fields().id(id).octet(domain));
  }

  /** Ids may leave no gap, so a category of arrows has a region too, which no event enters. */
  private void region(int id) throws IOException {
    Category category = overview.categories().get(id);
    MpiCall call = export.excerpt.mpiCall(id);
    boolean artificial = category.paradigm() == Paradigm.TRACER || category.shape() != Shape.STATE;
    int role =
        call != null ? Operations.role(call) : artificial ? Codes.ARTIFICIAL : Operations.FUNCTION;
    int paradigm =
        switch (category.paradigm()) {
          case MPI -> Codes.MPI;
          case USER -> Codes.USER;
          case TRACER -> Codes.MEASUREMENT_SYSTEM;
          case UNSTATED -> call == null ? Codes.UNKNOWN_PARADIGM : Codes.MPI;
        };
    String source = category.source().file();
    int line = category.source().line();
    Fields fields =
        new Fields()
            .id(id)
            .id(string(category.name()))
            .id(string(category.shape() == Shape.EVENT ? Additions.INSTANT : ""));
    fields.octet(0); // the type of OTF2 1.0
    fields
        .id(
            source.isEmpty() && paradigm != Codes.MPI
                ? NONE
                : string(source.isEmpty() ? "MPI" : source))
        .id(line)
        .id(line);
    put(
        DefinitionType.REGION,
        fields
            .id(string(call == null ? category.name() : call.name()))
            .octet(role)
            .octet(paradigm)
            .id(0));
  }

  private void communicators(Fields ranks) throws IOException {
    for (long number : export.windows.keySet()) {
      export.communicators.get(export.communicators.window(number).communicator());
    }
    List<Comm> comms = export.communicators.all();
    for (Comm comm : comms) {
      export.group(comm.first());
      export.group(comm.second());
    }
    group(
        0,
        Codes.OLD_COMM_LOCATIONS,
        Codes.COMM_LOCATIONS,
        export.communicators.everyone().size(),
        ranks);
    for (Group group : export.groups.keySet()) {
      Fields members = new Fields();
      for (int rank = 0; rank < group.size(); rank++) {
        members.number(group.process(rank));
      }
      group(export.group(group), Codes.OLD_COMM_GROUP, Codes.COMM_GROUP, group.size(), members);
    }
    for (Comm comm : comms) {
      Fields fields =
          new Fields()
              .id(comm.id())
              .id(string(comm.name().isEmpty() ? "Comm " + comm.id() : comm.name()))
              .id(export.group(comm.first()));
      if (comm.isInter()) {
        fields.id(export.group(comm.second()));
      }
      put(comm.isInter() ? DefinitionType.INTER_COMM : DefinitionType.COMM, fields.id(NONE).id(0));
    }
    for (Map.Entry<Long, Integer> entry : export.windows.entrySet()) {
      Window window = export.communicators.window(entry.getKey());
      String name = window.name().isEmpty() ? "Win " + entry.getValue() : window.name();
      put(
          DefinitionType.WINDOW,
          new Fields()
              .id(entry.getValue())
              .id(string(name))
              .id(export.communicators.get(window.communicator()).id())
              .id(0));
    }
  }

  private void group(int id, int oldType, int type, int size, Fields members) throws IOException {
    put(
        DefinitionType.GROUP,
        new Fields()
            .id(id)
            .id(string(""))
            .octet(oldType)
            .id(size)
            .add(members)
            .octet(type)
            .octet(Codes.MPI)
            .id(0));
  }

  /** The id of a text, which is defined when it is first used. */
  int string(String text) throws IOException {
    Integer known = strings.putIfAbsent(text, strings.size());
    if (known != null) {
      return known;
    }
    put(DefinitionType.STRING, new Fields().id(strings.size() - 1).text(text));
    return strings.size() - 1;
  }

  void put(int type, Fields fields) throws IOException {
    Fields record = new Fields().record(type, true, fields);
    if (!file.hasRoom(record.length())) {
      file.nextChunk();
    }
    file.append(record, 0);
    count++;
  }
}
