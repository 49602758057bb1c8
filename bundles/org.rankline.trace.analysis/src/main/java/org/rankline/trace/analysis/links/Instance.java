package org.rankline.trace.analysis.links;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.rankline.trace.model.Timeline;

/** The members of one instance of a collective, numbered from 0, and which of them came when. */
final class Instance {
  /** In place of a member. */
  static final int NOBODY = -1;

  private final Members members;
  private final List<Timeline> timelines;
  private long[] rows = new long[8];
  private long[] enters = new long[8];
  private int size;

  // Made when they are first wanted.
  private int[] latestFirst;
  private Map<Integer, Integer> byProcess;

  // Members that follow each other often have the same sources.
  private int[] lastSources;
  private int lastAnswer;

  Instance(Members members, List<Timeline> timelines) {
    this.members = members;
    this.timelines = timelines;
  }

  /** Becomes the instance whose list of {@link Members} begins with this row. */
  void load(long head) {
    size = 0;
    latestFirst = null;
    byProcess = null;
    lastSources = null;
    for (long row = head; row >= 0; row = members.next(row)) {
      if (size == rows.length) {
        rows = Arrays.copyOf(rows, 2 * size);
        enters = Arrays.copyOf(enters, 2 * size);
      }
      rows[size] = row;
      enters[size++] = members.enter(row);
    }
  }

  int size() {
    return size;
  }

  /** Its row in {@link Members}. */
  long row(int member) {
    return rows[member];
  }

  long enter(int member) {
    return enters[member];
  }

  int timeline(int member) {
    return members.timeline(rows[member]);
  }

  int process(int member) {
    return timelines.get(timeline(member)).process();
  }

  /** The member that is this process, or {@link #NOBODY}. */
  int ofProcess(int process) {
    if (byProcess == null) {
      byProcess = new HashMap<>();
      for (int member = 0; member < size; member++) {
        byProcess.put(process(member), member);
      }
    }
    return byProcess.getOrDefault(process, NOBODY);
  }

  /** The one that entered later, or else the lower rank. Either may be {@link #NOBODY}. */
  int later(int one, int other) {
    if (one == NOBODY || other == NOBODY) {
      return Math.max(one, other);
    } else if (enters[one] != enters[other]) {
      return enters[one] > enters[other] ? one : other;
    }
    return timeline(one) < timeline(other) ? one : other;
  }

  /** The last to enter of those that pass the test, or {@link #NOBODY}. */
  int latest(IntPredicate test) {
    int latest = NOBODY;
    for (int member = 0; member < size; member++) {
      latest = test.test(member) ? later(latest, member) : latest;
    }
    return latest;
  }

  /** The last to enter by this time, or {@link #NOBODY}. */
  int latestBy(long time) {
    int[] order = latestFirst();
    int low = 0;
    for (int high = size; low < high; ) {
      int middle = low + high >>> 1;
      if (enters[order[middle]] > time) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low == size ? NOBODY : order[low];
  }

  /**
   * The last to enter of some {@linkplain Members#sources sources}, or {@link #NOBODY}. Many are
   * not gone through: one of them is soon met among the last members.
   */
  int latestOf(int[] sources) {
    if (!Arrays.equals(sources, lastSources)) {
      lastSources = sources;
      lastAnswer = search(sources);
    }
    return lastAnswer;
  }

  private int search(int[] sources) {
    long count = 0;
    for (int run = 0; run < sources.length; run += 3) {
      count += sources[run + 2];
    }
    long tries = Math.min(size, count / sources.length);
    for (int i = 0; i < tries; i++) {
      if (contains(sources, process(latestFirst()[i]))) {
        return latestFirst()[i];
      }
    }
    int latest = NOBODY;
    for (int run = 0; run < sources.length; run += 3) {
      for (int i = 0; i < Math.min(size, sources[run + 2]); i++) {
        latest = later(latest, ofProcess(sources[run] + i * sources[run + 1]));
      }
    }
    return latest;
  }

  private static boolean contains(int[] sources, int process) {
    for (int run = 0; run < sources.length; run += 3) {
      int distance = process - sources[run];
      int step = sources[run + 1];
      int index = step == 0 ? 0 : distance / step;
      if (index >= 0 && index < sources[run + 2] && index * step == distance) {
        return true;
      }
    }
    return false;
  }

  private int[] latestFirst() {
    if (latestFirst == null) {
      latestFirst =
          IntStream.range(0, size)
              .boxed()
              .sorted(
                  Comparator.<Integer>comparingLong(this::enter)
                      .reversed()
                      .thenComparingInt(this::timeline))
              .mapToInt(Integer::intValue)
              .toArray();
    }
    return latestFirst;
  }
}
