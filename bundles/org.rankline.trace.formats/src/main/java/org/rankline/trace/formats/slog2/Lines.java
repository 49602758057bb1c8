package org.rankline.trace.formats.slog2;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.rankline.trace.formats.common.NumberMap;
import org.rankline.trace.formats.common.ViewRows;
import org.rankline.trace.read.TraceSink;

/**
 * Says which timeline a drawable's line is on. A line is not a rank: MPE makes one for each
 * communicator of each thread. Lines with equal values in the first map share a timeline, whose
 * process is the first of those values. A line that is not in that map is a process of its own.
 */
final class Lines {
  private static final String COMMUNICATOR_COLUMN = "commID";

  private final List<LineMap> maps;
  private final TraceSink sink;

  // Of the first map.
  private final NumberMap rowOfLine = new NumberMap();
  private final int[] threadOfRow;

  private final NumberMap communicators = new NumberMap();

  /** Of the lines met so far. */
  private final NumberMap timelines = new NumberMap();

  Lines(List<LineMap> maps, TraceSink sink) {
    this.maps = maps;
    this.sink = sink;
    threadOfRow = maps.isEmpty() ? new int[0] : threads(maps.get(0));
    for (int row = 0; row < threadOfRow.length; row++) {
      rowOfLine.putIfAbsent(maps.get(0).line(row), row);
    }
    for (LineMap map : maps) {
      int column = map.columns.indexOf(COMMUNICATOR_COLUMN);
      for (int row = 0; column >= 0 && row < map.rows(); row++) {
        if (map.value(row, column) > 0) {
          communicators.putIfAbsent(map.line(row), map.value(row, column));
        }
      }
    }
  }

  /** A second column is the thread. With more columns, a process's rows are numbered in order. */
  private static int[] threads(LineMap map) {
    int[] threads = new int[map.rows()];
    if (map.columns.size() == 2) {
      for (int row = 0; row < threads.length; row++) {
        threads[row] = map.value(row, 1);
      }
    } else if (map.columns.size() > 2) {
      List<Integer> order = IntStream.range(0, map.rows()).boxed().sorted(map::compare).toList();
      for (int i = 1; i < order.size(); i++) {
        int before = order.get(i - 1);
        int row = order.get(i);
        if (map.value(before, 0) == map.value(row, 0)) {
          threads[row] = threads[before] + (map.compare(before, row) == 0 ? 0 : 1);
        }
      }
    }
    return threads;
  }

  int timeline(int line) {
    int timeline = timelines.get(line);
    if (timeline == NumberMap.ABSENT) {
      int row = rowOfLine.get(line);
      timeline =
          row == NumberMap.ABSENT
              ? sink.timeline(line, 0)
              : sink.timeline(maps.get(0).value(row, 0), threadOfRow[row]);
      timelines.putIfAbsent(line, timeline);
    }
    return timeline;
  }

  /** The communicator that MPE made this line for; else 0, the world. */
  int communicator(int line) {
    return Math.max(0, communicators.get(line));
  }

  /** Gives the sink each map, with a row for each set of values whose lines are in use. */
  void offerViewMaps() {
    for (LineMap map : maps) {
      TreeMap<Integer, List<Integer>> groups = new TreeMap<>(map::compare);
      for (int row = 0; row < map.rows(); row++) {
        int timeline = timelines.get(map.line(row));
        if (timeline != NumberMap.ABSENT) {
          groups.computeIfAbsent(row, unused -> new ArrayList<>(1)).add(timeline);
          if (groups.size() > ViewRows.CAP + 1) {
            groups.pollLastEntry();
          }
        }
      }
      ViewRows rows = new ViewRows();
      for (Map.Entry<Integer, List<Integer>> group : groups.entrySet()) {
        rows.add(map.label(group.getKey()), group.getValue().stream().distinct().toList());
      }
      sink.viewMap(rows.toMap(map.title));
    }
  }
}
