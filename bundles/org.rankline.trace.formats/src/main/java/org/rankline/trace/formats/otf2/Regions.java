package org.rankline.trace.formats.otf2;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.Category;
import org.rankline.trace.Paradigm;
import org.rankline.trace.Shape;
import org.rankline.trace.SourceLine;
import org.rankline.trace.mpi.MpiCall;
import org.rankline.trace.mpi.MpiCalls;
import org.rankline.trace.read.TraceSink;

/**
 * The categories of regions: one for each name and place in the source, since EZTrace defines a
 * region on every rank. Any thread may ask.
 */
final class Regions {
  /** A category, and the MPI call that it stands for. */
  record Region(int category, boolean isInstant, @Nullable MpiCall call) {}

  /** As Score-P's profiles name it. */
  private static final String FLUSH = "TRACE BUFFER FLUSH";

  private final Definitions definitions;
  private final TraceSink sink;
  private final Warnings warnings;
  private final boolean ours;

  /** EZTrace calls every region the user's, so only an archive that marks some is believed. */
  private final boolean marksMpi;

  private final Map<Integer, Region> byId = new ConcurrentHashMap<>();

  /** Most writers count from 0. A thread that misses another's entry finds it in the map. */
  private final @Nullable Region[] bySmallId = new Region[1 << 14];

  private final Map<Category, Region> byCategory = new HashMap<>();

  Regions(Definitions definitions, boolean ours, TraceSink sink, Warnings warnings) {
    this.definitions = definitions;
    this.ours = ours;
    this.sink = sink;
    this.warnings = warnings;
    marksMpi =
        ours
            || definitions.regions.values().stream()
                .anyMatch(region -> region.paradigm() == Codes.MPI);
  }

  Region get(int id) {
    boolean small = id >= 0 && id < bySmallId.length;
    Region region = small ? bySmallId[id] : null;
    if (region == null) {
      region = byId.computeIfAbsent(id, unused -> of(category(id)));
      if (small) {
        bySmallId[id] = region;
      }
    }
    return region;
  }

  /** For the time in which the tracer wrote its buffer. */
  Region flush() {
    return of(new Category(FLUSH, Shape.STATE, Category.NO_COLOR).withParadigm(Paradigm.TRACER));
  }

  private Category category(int id) {
    Definitions.Region region = definitions.regions.get(id);
    String name = region == null ? null : definitions.strings.get(region.name());
    if (region == null || name == null) {
      warnings.addOfDefinitions("a region that is not defined is shown by its number");
      return new Category("region " + Integer.toUnsignedString(id), Shape.STATE, Category.NO_COLOR);
    }
    boolean instant = ours && definitions.text(region.description()).equals(Additions.INSTANT);
    Category category =
        new Category(name, instant ? Shape.EVENT : Shape.STATE, Category.NO_COLOR)
            .withParadigm(paradigm(region, name));
    // Score-P gives MPI's calls the file "MPI".
    String file = region.paradigm() == Codes.MPI ? "" : definitions.text(region.file());
    return file.isEmpty()
        ? category
        : category.withSource(new SourceLine(file, Math.max(0, region.line())));
  }

  private Paradigm paradigm(Definitions.Region region, String name) {
    if (region.paradigm() == Codes.MEASUREMENT_SYSTEM && (ours || name.equals(FLUSH))) {
      return Paradigm.TRACER;
    } else if (region.paradigm() == Codes.MPI) {
      // Older Score-P puts a whole run in an artificial region of MPI's, PARALLEL.
      return region.role() == Codes.ARTIFICIAL ? Paradigm.USER : Paradigm.MPI;
    }
    return marksMpi && region.paradigm() != Codes.UNKNOWN_PARADIGM
        ? Paradigm.USER
        : Paradigm.UNSTATED;
  }

  private synchronized Region of(Category category) {
    Region region = byCategory.get(category);
    if (region == null) {
      region =
          new Region(
              sink.newCategory(),
              category.shape() == Shape.EVENT,
              category.paradigm() == Paradigm.USER
                  ? null
                  : MpiCalls.spelled(category.name()).orElse(null));
      sink.define(region.category, category);
      byCategory.put(category, region);
    }
    return region;
  }
}
