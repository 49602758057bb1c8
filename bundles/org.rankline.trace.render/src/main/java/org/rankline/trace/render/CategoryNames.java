package org.rankline.trace.render;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.Category;
import org.rankline.trace.SourceLine;

/** What a trace's categories are called on the screen and in tables. */
public final class CategoryNames {
  private CategoryNames() {}

  /** Their names, with the source after those that only it tells apart: {@code init (io.c:12)}. */
  public static List<String> of(List<Category> categories) {
    Map<String, Set<SourceLine>> sources = new HashMap<>();
    for (Category category : categories) {
      sources.computeIfAbsent(category.name(), name -> new HashSet<>()).add(category.source());
    }
    Map<String, Boolean> brief = new HashMap<>();
    sources.forEach(
        (name, lines) -> {
          if (lines.size() > 1) {
            brief.put(
                name,
                lines.stream().map(CategoryNames::withoutFolder).distinct().count()
                    == lines.size());
          }
        });
    return categories.stream().map(category -> name(category, brief.get(category.name()))).toList();
  }

  /** {@code brief} is null for a name that needs no source. */
  private static String name(Category category, @Nullable Boolean brief) {
    String source = category.source().toString();
    return brief == null || source.isEmpty()
        ? category.name()
        : category.name() + " (" + (brief ? withoutFolder(category.source()) : source) + ")";
  }

  private static String withoutFolder(SourceLine source) {
    String text = source.toString();
    return text.substring(text.lastIndexOf('/') + 1);
  }
}
