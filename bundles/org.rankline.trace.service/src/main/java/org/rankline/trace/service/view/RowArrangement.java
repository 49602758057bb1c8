package org.rankline.trace.service.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;
import org.rankline.trace.model.NamedCommunicator;
import org.rankline.trace.model.Overview;
import org.rankline.trace.render.Rows;
import org.rankline.trace.render.filter.ArrowFilter;
import org.rankline.trace.render.filter.NumberList;

/**
 * How a user has arranged the rows of a trace. What the trace does not have is ignored.
 *
 * @param map a position in {@link Overview#viewMaps}, or {@link #WORLD}
 * @param folded whether the threads of a process share a row of the world map
 * @param filter a list of ranks or a part of a name; empty for all rows
 * @param hidden timelines
 * @param pinned timelines whose rows stay on top, whatever the filter
 * @param order positions in the map; the rows that it leaves out follow
 * @param arrows the messages that are drawn between the rows
 * @param unfolding the stacks and counters that show beneath them
 */
public record RowArrangement(
    int map,
    boolean folded,
    String filter,
    NumberList hidden,
    NumberList pinned,
    NumberList order,
    ArrowFilter arrows,
    Unfolding unfolding) {
  /** The map with a row for each rank and thread. */
  public static final int WORLD = -1;

  public static final RowArrangement DEFAULT =
      new RowArrangement(
          WORLD,
          false,
          "",
          NumberList.EMPTY,
          NumberList.EMPTY,
          NumberList.EMPTY,
          ArrowFilter.NONE,
          Unfolding.NONE);

  /** Throws an IllegalArgumentException, with a message for the user, for a senseless filter. */
  public RowArrangement {
    map = Math.max(WORLD, map);
    filter = filter.strip();
    RowFilter.check(filter);
  }

  /** Such as {@code fold=1&hide=4-7&order=2,0-1}; empty for the default. */
  public String toText() {
    StringJoiner text = new StringJoiner("&");
    put(text, "map", map == WORLD ? "" : map);
    put(text, "fold", folded ? "1" : "");
    put(text, "filter", URLEncoder.encode(filter, UTF_8));
    put(text, "hide", hidden);
    put(text, "pin", pinned);
    put(text, "order", order);
    put(text, "unfold", unfolding.timelines());
    put(text, "counters", unfolding.allCounters() ? "1" : "");
    put(text, "ranks", arrows.ranks());
    put(text, "ends", arrows.ranks().isEmpty() ? "" : arrows.ends());
    put(text, "receivers", arrows.receivers());
    put(text, "tags", arrows.tags());
    put(text, "least", arrows.least() == 0 ? "" : arrows.least());
    put(text, "most", arrows.most() == ArrowFilter.NO_LIMIT ? "" : arrows.most());
    if (!arrows.communicator().isAll()) {
      put(text, "communicator", arrows.communicator().number());
      put(text, "communicatorName", URLEncoder.encode(arrows.communicator().name(), UTF_8));
    }
    return text.toString();
  }

  private static void put(StringJoiner text, String key, Object value) {
    if (!value.toString().isEmpty()) {
      text.add(key + "=" + value);
    }
  }

  /**
   * Reads {@link #toText}, and skips keys that it does not know.
   *
   * @throws IllegalArgumentException if a value is damaged
   */
  public static RowArrangement parse(String text) {
    Map<String, String> values = new HashMap<>();
    for (String pair : text.split("&")) {
      String[] parts = pair.split("=", 2);
      values.put(parts[0], parts.length == 2 ? URLDecoder.decode(parts[1], UTF_8) : "");
    }
    return new RowArrangement(
        Integer.parseInt(values.getOrDefault("map", "" + WORLD)),
        "1".equals(values.get("fold")),
        values.getOrDefault("filter", ""),
        NumberList.parse(values.getOrDefault("hide", "")),
        NumberList.parse(values.getOrDefault("pin", "")),
        NumberList.parse(values.getOrDefault("order", "")),
        new ArrowFilter(
            NumberList.parse(values.getOrDefault("ranks", "")),
            ArrowFilter.Ends.valueOf(values.getOrDefault("ends", "EITHER")),
            NumberList.parse(values.getOrDefault("receivers", "")),
            NumberList.parse(values.getOrDefault("tags", "")),
            ArrowFilter.size(values.getOrDefault("least", ""), 0),
            ArrowFilter.size(values.getOrDefault("most", ""), ArrowFilter.NO_LIMIT),
            values.containsKey("communicator")
                ? new NamedCommunicator(
                    Long.parseLong(values.get("communicator")),
                    values.getOrDefault("communicatorName", ""))
                : NamedCommunicator.ALL),
        new Unfolding(
            NumberList.parse(values.getOrDefault("unfold", "")),
            "1".equals(values.get("counters"))));
  }

  public Rows rows(Overview overview) {
    return new RowLayout(this, overview).rows();
  }

  /** Another map, in its own order. */
  public RowArrangement withMap(int other) {
    return other == map
        ? this
        : new RowArrangement(
            other, folded, filter, hidden, pinned, NumberList.EMPTY, arrows, unfolding);
  }

  public RowArrangement withFolded(boolean fold) {
    return new RowArrangement(map, fold, filter, hidden, pinned, order, arrows, unfolding);
  }

  public RowArrangement withFilter(String text) {
    return new RowArrangement(map, folded, text, hidden, pinned, order, arrows, unfolding);
  }

  public RowArrangement withArrows(ArrowFilter other) {
    return new RowArrangement(map, folded, filter, hidden, pinned, order, other, unfolding);
  }

  public RowArrangement withUnfolding(Unfolding other) {
    return new RowArrangement(map, folded, filter, hidden, pinned, order, arrows, other);
  }

  /** Hides these timelines too. */
  public RowArrangement hide(BitSet timelines, Overview overview) {
    BitSet all = hidden.setBelow(overview.timelines().size());
    all.or(timelines);
    return new RowArrangement(
        map, folded, filter, NumberList.of(all.stream()), pinned, order, arrows, unfolding);
  }

  /** Hides nothing, and drops the filter. */
  public RowArrangement showAll() {
    return new RowArrangement(map, folded, "", NumberList.EMPTY, pinned, order, arrows, unfolding);
  }

  /** Pins these timelines; if all of them are pinned, lets them go. */
  public RowArrangement togglePins(BitSet timelines, Overview overview) {
    BitSet all = pinned.setBelow(overview.timelines().size());
    if (timelines.stream().allMatch(all::get)) {
      all.andNot(timelines);
    } else {
      all.or(timelines);
    }
    return new RowArrangement(
        map, folded, filter, hidden, NumberList.of(all.stream()), order, arrows, unfolding);
  }

  /** Moves some of {@link #rows} to stand before another, or for their number after the last. */
  public RowArrangement move(BitSet rows, int before, Overview overview) {
    NumberList moved = new RowLayout(this, overview).orderAfterMoving(rows, before);
    return new RowArrangement(map, folded, filter, hidden, pinned, moved, arrows, unfolding);
  }

  /** Changes as little as it takes to give the timeline a row. */
  public RowArrangement showing(int timeline, Overview overview) {
    if (rows(overview).rowOf(timeline) >= 0) {
      return this;
    }
    NumberList rest =
        NumberList.of(hidden.below(overview.timelines().size()).filter(i -> i != timeline));
    RowArrangement shown =
        new RowArrangement(map, folded, filter, rest, pinned, order, arrows, unfolding);
    if (shown.rows(overview).rowOf(timeline) < 0) {
      shown = shown.withFilter("");
    }
    return shown.rows(overview).rowOf(timeline) < 0 ? shown.withMap(WORLD) : shown;
  }
}
