package org.rankline.trace.recorder;

import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The states and events of a run. The user's keep their numbers, and MPI's calls get free ones. */
final class Legend {
  private static final int FIRST_CALL_EVENT = 6000;
  private static final int EVENTS_OF_A_CALL = 4;
  private static final int FIRST_SOLO_EVENT = 5000;

  /** An MPI function. */
  record Call(String name, int family, int index) {}

  private record Described(int start, int end, String name, String color, String format) {}

  private final Map<String, Call> calls = new LinkedHashMap<>();
  private final Map<Integer, Described> described = new TreeMap<>();
  private final NavigableSet<Integer> taken = new TreeSet<>();
  private int base = FIRST_CALL_EVENT;

  Call call(String name, int family) {
    return calls.computeIfAbsent(name, key -> new Call(name, family, calls.size()));
  }

  /** Takes a user's definition; that of a solo event ends with the number that starts it. */
  void describe(LogRecords record, int end) {
    int start = record.integer(0);
    described.put(start, new Described(start, end, record.text(0), record.text(1), record.text(2)));
    reserve(start);
    reserve(end);
  }

  void reserve(int userEvent) {
    taken.add(userEvent);
  }

  /** Settles the numbers, and writes every definition. */
  void write(Clog2Writer out) throws IOException {
    for (int event : taken.tailSet(base)) {
      if (event < base + EVENTS_OF_A_CALL * calls.size()) {
        base = (event | 1) + 1;
      }
    }
    for (Call call : calls.values()) {
      out.defineState(start(call), start(call) + 1, call.name(), Palette.color(call), "%s");
    }
    Set<Integer> defined = new HashSet<>();
    for (Described user : described.values()) {
      defined.add(user.start());
      defined.add(user.end());
      if (user.start() == user.end()) {
        out.defineEvent(user.start(), user.name(), user.color(), user.format());
      } else {
        out.defineState(user.start(), user.end(), user.name(), user.color(), user.format());
      }
    }
    // Left undefined, a small number would be read as one of MPE's own, and so as an MPI call.
    for (int event : taken) {
      if (defined.add(event)) {
        if (event >= 0 && event < FIRST_SOLO_EVENT && defined.add(event ^ 1)) {
          out.defineState(event & ~1, event | 1, "state " + (event & ~1), "gray", "");
        } else {
          out.defineEvent(event, "event " + event, "gray", "");
        }
      }
    }
  }

  /** The event that opens a call's state; the next number closes it. */
  int start(Call call) {
    return base + EVENTS_OF_A_CALL * call.index();
  }

  /** The solo event of a thread that never returned from the call. */
  int endedIn(Call call) {
    return start(call) + 2;
  }
}
