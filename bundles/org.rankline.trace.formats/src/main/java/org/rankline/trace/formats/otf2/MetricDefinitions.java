package org.rankline.trace.formats.otf2;

import java.util.HashMap;
import java.util.Map;

/** The global definitions of metrics. Classes and instances share their ids. */
final class MetricDefinitions {
  /** A quantity, whose values times {@code scale} are in its unit. */
  record Member(int name, int mode, double scale, int unit) {}

  /** A class that is recorded for something other than its recorder: one of a kind of scope. */
  record Instance(int ofClass, int scopeKind, long scope) {}

  // Kinds of scope.
  static final int LOCATION = 0;
  static final int LOCATION_GROUP = 1;
  static final int NODE = 2;

  final Map<Integer, Member> members = new HashMap<>();
  final Map<Integer, int[]> classes = new HashMap<>();
  final Map<Integer, Instance> instances = new HashMap<>();

  void readMember(Input in) throws Damage {
    int id = in.id();
    int name = in.id();
    in.id(); // description
    in.octet(); // source
    int mode = in.octet();
    in.octet(); // type, which each value has too
    members.putIfAbsent(id, new Member(name, mode, Codes.scale(in.octet(), in.number()), in.id()));
  }

  void readClass(Input in) throws Damage {
    int id = in.id();
    int[] ids = new int[in.octet()];
    for (int i = 0; i < ids.length; i++) {
      ids[i] = in.id();
    }
    classes.putIfAbsent(id, ids);
  }

  void readInstance(Input in) throws Damage {
    int id = in.id();
    int ofClass = in.id();
    in.number(); // recorder
    instances.putIfAbsent(id, new Instance(ofClass, in.octet(), in.number()));
  }
}
