package org.rankline.trace.formats.otf2;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.read.ProcessSink;
import org.rankline.trace.read.ThreadStream;

/** The event files of one process, merged by time, since its threads share their requests. */
final class ProcessEvents {
  static final int LARGEST_BUFFER = 1 << 17;

  // Shared out among the threads, so that more of them take little more memory.
  private static final int BUFFER_BYTES = 4 << 20;
  private static final int COMPLETIONS = 1 << 16;

  private static final int REQUESTS = 1 << 17;
  private static final int STEPS_PER_REPORT = 1 << 12;

  final Context context;
  final int rank;
  final Requests requests = new Requests(REQUESTS);
  final Skipped skipped = new Skipped();

  // What was found.
  String command = "";
  boolean hasMessages;
  boolean hasProbes;
  boolean hasOneSided;

  private final int threadCount;
  private final List<Events> threads = new ArrayList<>();
  private final Map<Input, Completions> completions = new HashMap<>();
  private boolean paused;

  ProcessEvents(Context context, int rank, int threadCount) {
    this.context = context;
    this.rank = rank;
    this.threadCount = threadCount;
  }

  int bufferBytes() {
    return Math.max(256, Math.min(LARGEST_BUFFER, BUFFER_BYTES / threadCount));
  }

  void add(Input in, LocalDefinitions local, long location, int timeline, ThreadStream stream) {
    threads.add(new Events(this, in, local, location, timeline, stream));
  }

  /** Reads until the files end, or the sink wants no more. */
  void read(ProcessSink sink) throws IOException {
    PriorityQueue<Events> queue =
        new PriorityQueue<>(Comparator.comparingLong(events -> events.time));
    queue.addAll(threads);
    double bytes = threads.stream().mapToLong(events -> events.in.size).sum();
    long done = 0;
    int left = STEPS_PER_REPORT;
    while (!queue.isEmpty()) {
      Events events = queue.remove();
      long until = queue.isEmpty() ? Long.MAX_VALUE : queue.element().time;
      long before = events.in.position();
      boolean more;
      do {
        more = events.step();
      } while (--left > 0 && more && events.time <= until);
      done += events.in.position() - before;
      if (more) {
        queue.add(events);
      } else {
        events.finish();
      }
      if (left == 0) {
        left = STEPS_PER_REPORT;
        if (!sink.advance(Math.min(1, done / bytes))) {
          return;
        }
      }
    }
    skipped.incompleteReceives = requests.incomplete();
  }

  /** What the completion of a collective will say. It is most likely in the file that begins it. */
  Completions.@Nullable Collective completion(Input beginner, long id) throws Damage {
    for (boolean own : new boolean[] {true, false}) {
      for (Events events : threads) {
        Completions.Collective found =
            (events.in == beginner) == own ? completions(events).take(id) : null;
        if (found != null) {
          return found;
        }
      }
    }
    return null;
  }

  private Completions completions(Events events) throws Damage {
    Completions ahead = completions.get(events.in);
    if (ahead == null) {
      Input in = new Input(events.in.path, context.anchor().eventChunk(), bufferBytes());
      ahead =
          new Completions(
              in, events.local, context.ours(), Math.max(1024, COMPLETIONS / threadCount));
      completions.put(events.in, ahead);
    }
    return ahead;
  }

  /** A writer may note a pause on each thread. */
  void pause(ThreadStream stream, long time) throws IOException {
    if (!paused) {
      paused = true;
      stream.pause(time);
    }
  }

  void resume(ThreadStream stream, long time) throws IOException {
    if (paused) {
      paused = false;
      skipped.pauses++;
      threads.forEach(events -> events.stacks.begin(time));
      stream.resume(time);
    }
  }
}
