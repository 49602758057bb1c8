package org.rankline.trace.service.view;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.rankline.trace.ViewMap;
import org.rankline.trace.model.Overview;
import org.rankline.trace.render.Rows;
import org.rankline.trace.render.Rows.Row;
import org.rankline.trace.render.Subrows;
import org.rankline.trace.render.filter.ArrowFilter;
import org.rankline.trace.render.filter.NumberList;

/** An arrangement applied to a trace: which rows of its view map show, and where. */
final class RowLayout {
  private final int timelines;
  private final ArrowFilter arrows;
  private final Overview overview;
  private final Unfolding unfolding;

  /** Every row in the user's order, shown or not. */
  private final List<Entry> all = new ArrayList<>();

  /** The rows from the top, pinned ones first. */
  private final List<Entry> shown = new ArrayList<>();

  private int pinned;

  /** A row, and the positions in the view map that it stands for. Compared by identity. */
  private static final class Entry {
    private final Row row;
    private final int[] positions;

    Entry(Row row, int... positions) {
      this.row = row;
      this.positions = positions;
    }
  }

  RowLayout(RowArrangement arrangement, Overview overview) {
    timelines = overview.timelines().size();
    arrows = arrangement.arrows();
    this.overview = overview;
    unfolding = arrangement.unfolding();
    int map = arrangement.map();
    boolean world = map == RowArrangement.WORLD || map >= overview.viewMaps().size();
    List<Row> rows = world ? worldRows(overview) : mapRows(overview.viewMaps().get(map));
    BitSet placed = new BitSet();
    IntStream.concat(arrangement.order().below(rows.size()), IntStream.range(0, rows.size()))
        .forEachOrdered(
            position -> {
              if (!placed.get(position) && rows.get(position).timelines().length > 0) {
                all.add(new Entry(rows.get(position), position));
              }
              placed.set(position);
            });
    BitSet hidden = arrangement.hidden().setBelow(timelines);
    if (world && arrangement.folded()) {
      fold(overview, hidden);
    }
    BitSet pins = arrangement.pinned().setBelow(timelines);
    Predicate<Row> filter = RowFilter.of(arrangement.filter(), overview);
    List<Entry> scrolling = new ArrayList<>();
    for (Entry entry : all) {
      if (Arrays.stream(entry.row.timelines()).allMatch(hidden::get)) {
        continue;
      }
      if (Arrays.stream(entry.row.timelines()).anyMatch(pins::get)) {
        shown.add(entry);
        pinned++;
      } else if (filter.test(entry.row)) {
        scrolling.add(entry);
      }
    }
    shown.addAll(scrolling);
  }

  private static List<Row> worldRows(Overview overview) {
    return IntStream.range(0, overview.timelines().size())
        .mapToObj(timeline -> Row.of(overview, timeline))
        .toList();
  }

  private static List<Row> mapRows(ViewMap map) {
    return map.rows().stream()
        .map(row -> new Row(row.label(), "", row.timelines().stream().mapToInt(i -> i).toArray()))
        .toList();
  }

  /** In the world map, a row's position is its timeline. */
  private void fold(Overview overview, BitSet hidden) {
    Map<Integer, List<Entry>> processes = new LinkedHashMap<>();
    for (Entry entry : all) {
      int process = overview.timelines().get(entry.positions[0]).process();
      processes.computeIfAbsent(process, key -> new ArrayList<>()).add(entry);
    }
    all.clear();
    processes.forEach(
        (process, threads) -> {
          int[] members = threads.stream().mapToInt(entry -> entry.positions[0]).toArray();
          int[] visible = Arrays.stream(members).filter(i -> !hidden.get(i)).toArray();
          String host = overview.tracks().get(members[0]).host();
          all.add(new Entry(new Row("rank " + process, host, visible), members));
        });
  }

  Rows rows() {
    List<Row> rows = shown.stream().map(entry -> entry.row).toList();
    Subrows subrows =
        new Subrows(
            rows, overview, unfolding.timelines().setBelow(timelines), unfolding.allCounters());
    return new Rows(rows, timelines, pinned, all.size() - shown.size(), arrows, subrows);
  }

  /** The order of the map's rows once these shown ones stand before another, or at the end. */
  NumberList orderAfterMoving(BitSet rows, int before) {
    List<Entry> moved = new ArrayList<>();
    IntStream.range(0, shown.size() + 1)
        .forEachOrdered(
            row -> {
              if (row == before) {
                rows.stream().mapToObj(shown::get).forEachOrdered(moved::add);
              }
              if (row < shown.size() && !rows.get(row)) {
                moved.add(shown.get(row));
              }
            });
    // Pinned and scrolling rows each trade places among themselves; rows left out keep theirs.
    Set<Entry> pins = new HashSet<>(shown.subList(0, pinned));
    Set<Entry> others = new HashSet<>(shown.subList(pinned, shown.size()));
    Iterator<Entry> nextPin = moved.stream().filter(pins::contains).iterator();
    Iterator<Entry> nextOther = moved.stream().filter(others::contains).iterator();
    IntStream.Builder order = IntStream.builder();
    for (Entry entry : all) {
      Entry here =
          pins.contains(entry) ? nextPin.next() : others.contains(entry) ? nextOther.next() : entry;
      Arrays.stream(here.positions).forEachOrdered(order);
    }
    NumberList list = NumberList.of(order.build());
    return list.runs().size() == 1 ? NumberList.EMPTY : list;
  }
}
