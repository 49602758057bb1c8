package org.rankline.trace.formats.otf2;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The Cartesian topologies of an archive, which say who a rank's neighbours are. */
final class Grids {
  private record Dimension(int size, boolean periodic) {}

  private final Map<Integer, Dimension> dimensions = new HashMap<>();
  private final Map<Integer, int[]> dimensionsOfComms = new HashMap<>();

  void readDimension(Input in) throws Damage {
    int id = in.id();
    in.id(); // name
    dimensions.putIfAbsent(id, new Dimension(in.id(), in.octet() != 0));
  }

  void readTopology(Input in) throws Damage {
    in.id(); // its own
    in.id(); // name
    int comm = in.id();
    int[] ids = new int[in.octet()];
    for (int i = 0; i < ids.length; i++) {
      ids[i] = in.id();
    }
    dimensionsOfComms.putIfAbsent(comm, ids);
  }

  /** The world ranks next to a process; null if no grid fits these members of the communicator. */
  int @Nullable [] neighbours(int comm, int[] members, int process) {
    int[] ids = dimensionsOfComms.get(comm);
    int rank =
        IntStream.range(0, members.length).filter(i -> members[i] == process).findAny().orElse(-1);
    if (ids == null || rank < 0) {
      return null;
    }
    IntStream.Builder found = IntStream.builder();
    // In MPI's order of ranks, the last dimension changes fastest.
    int stride = members.length;
    for (int id : ids) {
      Dimension dimension = dimensions.get(id);
      if (dimension == null || dimension.size <= 0 || stride % dimension.size != 0) {
        return null;
      }
      stride /= dimension.size;
      int place = rank / stride % dimension.size;
      for (int next : new int[] {place - 1, place + 1}) {
        if (dimension.periodic || next >= 0 && next < dimension.size) {
          found.add(members[rank + (Math.floorMod(next, dimension.size) - place) * stride]);
        }
      }
    }
    return stride == 1
        ? found.build().filter(peer -> peer >= 0).distinct().sorted().toArray()
        : null;
  }
}
