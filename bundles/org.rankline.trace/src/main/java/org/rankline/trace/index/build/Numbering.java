package org.rankline.trace.index.build;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.Category;
import org.rankline.trace.ViewMap;
import org.rankline.trace.model.Timeline;

/**
 * The final order of timelines and categories. A reader numbers them as it meets them; the index
 * has only those in use, sorted, and with equal categories made one.
 */
final class Numbering {
  final List<Timeline> timelines;
  final List<Category> categories;

  /** From the reader's numbers to the final ones. */
  final int[] timelineOf;

  final int[] categoryOf;

  /** From the final numbers to the reader's. */
  final int[] readerTimeline;

  /** Null stands for a timeline or category that is not in use. */
  Numbering(List<@Nullable Timeline> readTimelines, List<@Nullable Category> readCategories) {
    timelines = readTimelines.stream().filter(Objects::nonNull).sorted(Timeline.ORDER).toList();
    categories =
        readCategories.stream().filter(Objects::nonNull).distinct().sorted(Category.ORDER).toList();
    timelineOf = positions(readTimelines, timelines);
    categoryOf = positions(readCategories, categories);
    readerTimeline = positions(timelines, readTimelines);
  }

  /** The maps in the final numbers, without the timelines, rows and maps that show nothing. */
  List<ViewMap> renumber(List<ViewMap> maps) {
    return maps.stream().map(this::renumber).filter(map -> !map.rows().isEmpty()).toList();
  }

  private ViewMap renumber(ViewMap map) {
    return new ViewMap(
        map.title(),
        map.rows().stream().map(this::renumber).filter(row -> !row.timelines().isEmpty()).toList());
  }

  private ViewMap.Row renumber(ViewMap.Row row) {
    return new ViewMap.Row(
        row.label(),
        row.timelines().stream()
            .map(t -> timelineOf[t])
            .filter(t -> t >= 0)
            .distinct()
            .sorted()
            .toList());
  }

  private static <T> int[] positions(List<T> items, List<T> order) {
    Map<T, Integer> position = new HashMap<>();
    for (int i = 0; i < order.size(); i++) {
      position.put(order.get(i), i);
    }
    return items.stream().mapToInt(item -> position.getOrDefault(item, -1)).toArray();
  }
}
