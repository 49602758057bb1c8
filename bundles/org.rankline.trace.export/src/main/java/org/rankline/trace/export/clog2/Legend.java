package org.rankline.trace.export.clog2;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.rankline.trace.Category;
import org.rankline.trace.Paradigm;
import org.rankline.trace.Shape;
import org.rankline.trace.export.records.Excerpt;
import org.rankline.trace.formats.clog2.RecorderNotes;
import org.rankline.trace.formats.common.NearestColor;
import org.rankline.trace.index.store.PackedBytes;
import org.rankline.trace.mpi.MpiCall;

/** A trace's categories as CLOG2's states and events, and their info in the room that it has. */
final class Legend {
  /** Above the numbers that MPE keeps for itself or hands out. */
  private static final int FIRST_EVENT = 6000;

  private static final String TEXT = "%s";
  private static final byte[] NO_INFO = {};

  /** For categories that have none, since MPE's converter complains of a name that it lacks. */
  private static final List<String> COLORS =
      List.of("tan", "thistle", "khaki", "SlateGray", "wheat", "plum", "RosyBrown", "gray60");

  private final Map<String, Category> named = new HashMap<>();
  private final Map<String, Integer> repeats = new HashMap<>();
  private final List<Category> categories;
  private final boolean[] takesText;
  private long cutNames;
  private long lostInfos;

  /** Writes the definitions. */
  Legend(Excerpt excerpt, Blocks out) throws IOException {
    categories = excerpt.overview().categories();
    takesText = new boolean[categories.size()];
    for (int index = 0; index < categories.size(); index++) {
      Category category = categories.get(index);
      String template = category.info().template();
      takesText[index] =
          template.isEmpty() || template.equals(TEXT) || !fits(template, Blocks.FORMAT_BYTES);
      String format = takesText[index] ? TEXT : template;
      MpiCall call = excerpt.mpiCall(index);
      int rgb =
          category.color() == Category.NO_COLOR && call != null ? call.color() : category.color();
      String color =
          rgb == Category.NO_COLOR ? COLORS.get(index % COLORS.size()) : NearestColor.name(rgb);
      String name = uniqueName(category);
      if (category.shape() == Shape.STATE) {
        out.defineState(event(index), name, color, format);
      } else if (category.shape() == Shape.EVENT) {
        out.defineEvent(event(index), name, color, format);
      }
      if (category.paradigm() != Paradigm.UNSTATED) {
        PackedBytes note = new PackedBytes().add(event(index)).add(category.paradigm().ordinal());
        out.packed(RecorderNotes.PARADIGM, note);
      }
      cutNames += fits(category.name(), Blocks.NAME_BYTES) ? 0 : 1;
    }
  }

  /** Functions that differ only in their file, or in the end of their names, get a number. */
  private String uniqueName(Category category) {
    String name = cut(category.name(), Blocks.NAME_BYTES);
    String stem = name;
    while (isAnothers(name, category)) {
      String suffix = " #" + (1 + repeats.merge(stem, 1, Integer::sum));
      name = cut(category.name(), Blocks.NAME_BYTES - suffix.length()) + suffix;
    }
    return name;
  }

  private boolean isAnothers(String name, Category category) {
    Category first = named.putIfAbsent(name, category);
    return first != null
        && !(first.name().equals(category.name()) && first.source().equals(category.source()));
  }

  private static String cut(String text, int width) {
    int end = Math.min(text.length(), width);
    while (!fits(text.substring(0, end), width)) {
      end = text.offsetByCodePoints(end, -1);
    }
    return text.substring(0, end);
  }

  /** The event of a category, or the one that opens its state; the next number closes that. */
  static int event(int category) {
    return FIRST_EVENT + 2 * category;
  }

  /** Writes an event with a drawable's own info, followed by these words if its format has room. */
  void write(Blocks out, Blocks.Member member, int category, int event, byte[] info, String words)
      throws IOException {
    boolean readable = info.length > 0 && !categories.get(category).info().template().isEmpty();
    boolean asItIs =
        !takesText[category]
            || words.isEmpty() && categories.get(category).info().template().equals(TEXT);
    if (readable && asItIs && info.length <= Blocks.INFO_BYTES) {
      out.event(member, event, info);
      return;
    }
    if (takesText[category]) {
      String own = readable ? categories.get(category).info().decode(info) : "";
      out.words(member, own.isEmpty() || words.isEmpty() ? own + words : own + " " + words);
    } else if (readable) {
      lostInfos++;
    }
    out.event(member, event, NO_INFO);
  }

  /** What did not fit. */
  List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (cutNames > 0) {
      notes.add(
          String.format(Locale.ROOT, "names that are cut to CLOG2's 31 bytes: %,d", cutNames));
    }
    if (lostInfos > 0) {
      notes.add(
          String.format(
              Locale.ROOT,
              "infos that are left out, since they exceed CLOG2's 32 bytes: %,d",
              lostInfos));
    }
    return notes;
  }

  private static boolean fits(String text, int width) {
    return text.getBytes(StandardCharsets.UTF_8).length < width;
  }
}
