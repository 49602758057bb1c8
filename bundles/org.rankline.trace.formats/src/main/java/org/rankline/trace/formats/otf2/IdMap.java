package org.rankline.trace.formats.otf2;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.formats.common.Keys;

/**
 * A mapping table from a location's own ids to global ones. An id that it lacks stands for itself.
 *
 * @param locals ascending; null if they are 0, 1, 2 and so on
 */
record IdMap(int @Nullable [] locals, int[] globals) {
  static final IdMap IDENTITY = new IdMap(null, new int[0]);

  private static final int DENSE = 0;

  static IdMap read(Input in) throws Damage {
    long[] pairs = new long[in.count()];
    boolean dense = in.octet() == DENSE;
    for (int i = 0; i < pairs.length; i++) {
      pairs[i] = Keys.of(dense ? i : in.id(), in.id());
    }
    Arrays.sort(pairs);
    return new IdMap(
        dense ? null : Arrays.stream(pairs).mapToInt(Keys::high).toArray(),
        Arrays.stream(pairs).mapToInt(Keys::low).toArray());
  }

  int global(int local) {
    int at = locals == null ? local : Arrays.binarySearch(locals, local);
    return at >= 0 && at < globals.length ? globals[at] : local;
  }
}
