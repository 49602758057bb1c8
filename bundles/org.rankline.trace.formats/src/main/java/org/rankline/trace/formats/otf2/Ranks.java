package org.rankline.trace.formats.otf2;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Sorts locations into processes, which are numbered by world rank as far as they have one. */
final class Ranks {
  private Ranks() {}

  /** The locations of each process; the one that stands for its rank is first. */
  static SortedMap<Integer, List<Definitions.Location>> of(Definitions definitions) {
    SortedMap<Integer, List<Definitions.Location>> processes = new TreeMap<>();
    Map<Integer, Integer> ofGroups = new HashMap<>();
    Set<Long> placed = new HashSet<>();
    for (int rank = 0; rank < definitions.world.length; rank++) {
      Definitions.Location location = definitions.locations.get(definitions.world[rank]);
      if (location != null && placed.add(location.id())) {
        processes.put(rank, new ArrayList<>(List.of(location)));
        ofGroups.putIfAbsent(location.group(), rank);
      }
    }
    int next = definitions.world.length;
    for (Definitions.Location location : definitions.locations.values()) {
      if (placed.add(location.id())) {
        int group = location.group();
        if (!ofGroups.containsKey(group)) {
          Definitions.LocationGroup defined = definitions.locationGroups.get(group);
          group =
              defined == null || defined.creator() == Codes.UNDEFINED ? group : defined.creator();
        }
        if (group == -1 || !ofGroups.containsKey(group)) {
          ofGroups.put(group, next++);
        }
        processes.computeIfAbsent(ofGroups.get(group), unused -> new ArrayList<>()).add(location);
      }
    }
    return processes;
  }
}
