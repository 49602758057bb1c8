package org.rankline.trace.formats.otf2;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.rankline.trace.Oddity;
import org.rankline.trace.formats.Samples;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.Timeline;

/** The states and messages that {@code otf2-print} finds in an archive with locations P#rT#t. */
final class Printed {
  private record End(Timeline timeline, long time, long bytes) {}

  private static final Pattern EVENT = Pattern.compile("([A-Z_]+) +(\\d+) +(\\d+) *(.*)");
  private static final Pattern LOCATION =
      Pattern.compile("LOCATION +(\\d+) +Name: \"P#(\\d+)T#(\\d+)");
  private static final Pattern CLOCK = Pattern.compile("Seconds: (\\d+), Global Offset: (\\d+)");
  private static final Pattern MESSAGE =
      Pattern.compile("\"P#(\\d+)T.*<(\\d+)>, Tag: (\\d+), Length: (\\d+)(?:, Request: (\\d+))?");
  private static final Pattern COLLECTIVE =
      Pattern.compile("<(\\d+)>, Root: (?:NONE|\\d+ \\(\"P#(\\d+)T.*), Sent: (\\d+), \\w+: (\\d+)");

  private final List<String> states = new ArrayList<>();
  private final Map<String, Timeline> timelines = new HashMap<>();
  private final Map<String, Deque<Long>> entered = new HashMap<>();
  private final Map<Timeline, String> collectives = new HashMap<>();
  private final Map<String, Integer> postings = new HashMap<>();
  private final Map<String, Deque<End>> sends = new HashMap<>();
  private final Map<String, TreeMap<Integer, End>> receives = new HashMap<>();
  private double nanosPerTick;
  private long firstTick;
  private int order;

  Printed(Path anchor, Path scratch) throws IOException, InterruptedException {
    String program = Programs.need("/usr/bin/otf2-print");
    try (Stream<String> lines = Files.lines(Programs.run(scratch, program, "-A", "" + anchor))) {
      lines.forEach(this::take);
    }
  }

  private void take(String line) {
    Matcher m;
    if ((m = EVENT.matcher(line)).matches()) {
      long time = Math.round((Long.parseLong(m.group(3)) - firstTick) * nanosPerTick);
      event(m.group(1), timelines.get(m.group(2)), time, m.group(4));
    } else if ((m = LOCATION.matcher(line)).lookingAt()) {
      timelines.put(
          m.group(1), new Timeline(Integer.parseInt(m.group(2)), Integer.parseInt(m.group(3))));
    } else if ((m = CLOCK.matcher(line)).find()) {
      nanosPerTick = 1e9 / Long.parseLong(m.group(1));
      firstTick = Long.parseLong(m.group(2));
    }
  }

  private void event(String kind, Timeline at, long time, String rest) {
    order++;
    switch (kind) {
      case "ENTER" -> entered.computeIfAbsent(at + rest, unused -> new ArrayDeque<>()).push(time);
      case "LEAVE" -> {
        String name = rest.substring(rest.indexOf('"') + 1, rest.lastIndexOf('"'));
        states.add(state(at, name, entered.get(at + rest).pop(), time, collectives.remove(at)));
      }
      case "MPI_COLLECTIVE_END" -> {
        Matcher m = find(COLLECTIVE, rest);
        String root = m.group(2) == null ? "" : " root=" + m.group(2);
        collectives.put(
            at, m.group(1) + root + " bytes=" + m.group(m.group(3).equals("0") ? 4 : 3));
      }
      case "MPI_IRECV_REQUEST" -> postings.put(at + rest.substring("Request: ".length()), order);
      case "MPI_SEND", "MPI_ISEND", "MPI_RECV", "MPI_IRECV" -> {
        Matcher m = find(MESSAGE, rest);
        End end = new End(at, time, Long.parseLong(m.group(4)));
        boolean send = kind.endsWith("SEND");
        String pair = send ? at.process() + ">" + m.group(1) : m.group(1) + ">" + at.process();
        String key = pair + " " + m.group(2) + " tag " + m.group(3);
        if (send) {
          sends.computeIfAbsent(key, unused -> new ArrayDeque<>()).add(end);
        } else {
          int posted = m.group(5) == null ? order : postings.get(at + m.group(5));
          receives.computeIfAbsent(key, unused -> new TreeMap<>()).put(posted, end);
        }
      }
      default -> {
        // Nothing that is compared.
      }
    }
  }

  /** Fails unless the trace has exactly these states and arrows. */
  void check(Trace trace) {
    Overview overview = trace.overview();
    List<Timeline> rows = overview.timelines();
    assertEquals(Set.copyOf(timelines.values()), Set.copyOf(rows));
    List<String> found = new ArrayList<>();
    for (Drawable drawable : Samples.all(trace, Drawable.class)) {
      Timeline at = rows.get(drawable.timeline());
      if (drawable instanceof Drawable.State s) {
        String name = overview.categories().get(s.category()).name();
        String collective = s.info().contains("bytes=") ? s.communicator() + " " + s.info() : null;
        found.add(state(at, name, s.start(), s.end(), collective));
      } else if (drawable instanceof Drawable.Arrow a) {
        End receive = new End(rows.get(a.target()), a.received(), 0);
        found.add(arrow(new End(at, a.sent(), a.bytes()), receive, "tag " + a.tag()));
      }
    }
    List<String> expected = new ArrayList<>(states);
    receives.forEach(
        (key, ends) -> {
          String tag = key.substring(key.indexOf("tag"));
          ends.values().forEach(end -> expected.add(arrow(sends.get(key).remove(), end, tag)));
        });
    assertTrue(!states.isEmpty() && !receives.isEmpty(), "otf2-print found nothing");
    expected.sort(null);
    found.sort(null);
    assertIterableEquals(expected, found);
    long unmatched = sends.values().stream().mapToLong(Deque::size).sum();
    assertEquals(unmatched, overview.oddities().getOrDefault(Oddity.UNMATCHED_SEND, 0L));
  }

  private static String state(Timeline at, String name, long start, long end, String collective) {
    return at.process()
        + "."
        + at.thread()
        + " "
        + name
        + " "
        + start
        + " "
        + end
        + " "
        + collective;
  }

  private static String arrow(End send, End receive, String tag) {
    return send + " " + receive.timeline + " " + receive.time + " " + tag;
  }

  private static Matcher find(Pattern pattern, String text) {
    Matcher matcher = pattern.matcher(text);
    assertTrue(matcher.find(), text);
    return matcher;
  }
}
