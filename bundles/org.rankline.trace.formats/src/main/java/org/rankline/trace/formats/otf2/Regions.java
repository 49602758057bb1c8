package org.rankline.trace.formats.otf2;

import java.util.HashMap;
import java.util.Map;
import org.rankline.trace.Category;
import org.rankline.trace.InfoFormat;
import org.rankline.trace.Shape;
import org.rankline.trace.formats.common.NumberMap;
import org.rankline.trace.read.TraceSink;

/** The categories of regions: one for each name, since EZTrace defines a region on every rank. */
final class Regions {
  private static final InfoFormat TEXT = new InfoFormat("%s");

  private final Definitions definitions;
  private final TraceSink sink;
  private final Warnings warnings;
  private final NumberMap byId = new NumberMap();

  /** The categories of the lowest ids, plus one; most writers count from 0. */
  private final int[] bySmallId = new int[1 << 14];

  private final Map<String, Integer> byName = new HashMap<>();

  Regions(Definitions definitions, TraceSink sink, Warnings warnings) {
    this.definitions = definitions;
    this.sink = sink;
    this.warnings = warnings;
  }

  int category(int region, Input in) {
    if (region >= 0 && region < bySmallId.length && bySmallId[region] != 0) {
      return bySmallId[region] - 1;
    }
    int category = byId.get(region);
    return category == NumberMap.ABSENT ? add(region, in) : category;
  }

  int categoryOfContext(int context, Input in) {
    return category(definitions.contextRegions.getOrDefault(context, -1), in);
  }

  private int add(int region, Input in) {
    String name = definitions.strings.get(definitions.regionNames.get(region));
    if (name == null) {
      warnings.add(in, "a region that is not defined is shown by its number");
      name = "region " + Integer.toUnsignedString(region);
    }
    int category = byName.computeIfAbsent(name, this::define);
    byId.putIfAbsent(region, category);
    if (region >= 0 && region < bySmallId.length) {
      bySmallId[region] = category + 1;
    }
    return category;
  }

  private int define(String name) {
    int category = sink.newCategory();
    sink.define(category, new Category(name, Shape.STATE, Category.NO_COLOR, "", TEXT));
    return category;
  }
}
