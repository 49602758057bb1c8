package org.rankline.trace.export.otf2;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The requests that a process has begun in the archive, with the event that is to end each. */
final class OpenRequests {
  /** An event's type and, unless it has only the request, its fields before that. */
  record Completion(int type, @Nullable Fields fields, long skippedCollectives) {
    Completion(int type) {
      this(type, null, 0);
    }
  }

  /** A program may free its requests, or a trace lack their ends. */
  private static final int MOST = 1 << 20;

  private final Map<Long, Completion> open = new LinkedHashMap<>();

  /** False if the request was open already. */
  boolean begin(long request, Completion completion) {
    boolean isNew = open.put(request, completion) == null;
    if (open.size() > MOST) {
      open.remove(open.keySet().iterator().next());
    }
    return isNew;
  }

  boolean isOpen(long request) {
    return open.containsKey(request);
  }

  @Nullable Completion end(long request) {
    return open.remove(request);
  }
}
