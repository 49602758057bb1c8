package org.rankline.trace.formats.recording.run;

import java.util.HashMap;
import java.util.Map;
import org.rankline.trace.Category;
import org.rankline.trace.read.TraceSink;

/** The sink's numbers of the categories that have been used. The ranks' readers share it. */
public final class CategoryNumbers {
  private final TraceSink sink;
  private final Map<Object, Integer> numbers = new HashMap<>();

  public CategoryNumbers(TraceSink sink) {
    this.sink = sink;
  }

  public int of(Category category) {
    return of(category, category);
  }

  /** Two regions may look alike, and still be closed by different events. */
  int of(Categories.Region region) {
    return of(region, region.category());
  }

  private synchronized int of(Object key, Category category) {
    Integer number = numbers.get(key);
    if (number == null) {
      number = sink.newCategory();
      sink.define(number, category);
      numbers.put(key, number);
    }
    return number;
  }
}
