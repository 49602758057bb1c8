package org.rankline.trace.formats.recording.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Pairs the ends of the intercommunicators that join two worlds. Both ends have one key. Where just
 * two groups have a key, and equally often, the n-th end of one belongs to the n-th of the other,
 * since making one blocks. Any other end stays alone.
 */
public final class Links {
  /** How an end came about. */
  public enum Side {
    SPAWNED,
    PARENT,
    ACCEPTED,
    CONNECTED,
    JOINED
  }

  /** One group's end of a link. */
  public static final class End {
    private final int[] members;
    private @Nullable End other;
    private End first = this;

    private End(int[] members) {
      this.members = members;
    }

    /** The processes at the other end; none if that is not known. */
    public int[] remote() {
      return other == null ? Communicators.NOBODY : other.members;
    }

    /** The same for both ends of a link, and for no other. */
    public Object link() {
      return first;
    }
  }

  private record Key(Side side, long key) {}

  /** By key and group. A group is one array, whichever of its members names it. */
  private final Map<Key, Map<int[], List<End>>> ends = new HashMap<>();

  /**
   * The end that a rank of this group describes.
   *
   * @param earlier how many ends with this side, key and group it has described before
   */
  public End end(Side side, long key, int[] members, int earlier) {
    List<End> ofGroup =
        ends.computeIfAbsent(new Key(side, key), k -> new LinkedHashMap<>())
            .computeIfAbsent(members, k -> new ArrayList<>());
    while (ofGroup.size() <= earlier) {
      ofGroup.add(new End(members));
    }
    return ofGroup.get(earlier);
  }

  /** Call it when all ranks have been surveyed, which they are world after world. */
  public void pair() {
    for (Key key : ends.keySet()) {
      List<List<End>> own = groups(key.side(), key.key());
      List<List<End>> connected = groups(Side.CONNECTED, key.key());
      if (key.side() == Side.JOINED && own.size() == 2) {
        pair(own.get(0), own.get(1));
      } else if (key.side() == Side.ACCEPTED && own.size() == 1 && connected.size() == 1) {
        pair(own.get(0), connected.get(0));
      } else if (key.side() == Side.SPAWNED && own.size() == 1) {
        // Each call started a world of its own.
        pair(own.get(0), groups(Side.PARENT, key.key()).stream().flatMap(List::stream).toList());
      }
    }
  }

  private List<List<End>> groups(Side side, long key) {
    return List.copyOf(ends.getOrDefault(new Key(side, key), Map.of()).values());
  }

  private static void pair(List<End> these, List<End> those) {
    for (int i = 0; these.size() == those.size() && i < these.size(); i++) {
      these.get(i).other = those.get(i);
      those.get(i).other = these.get(i);
      those.get(i).first = these.get(i);
    }
  }
}
