package org.rankline.trace.formats.clog1;

import java.io.IOException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.rankline.trace.Capability;
import org.rankline.trace.formats.common.Faults;
import org.rankline.trace.formats.common.NumberMap;
import org.rankline.trace.formats.common.StatePairs;
import org.rankline.trace.model.Times;
import org.rankline.trace.read.TraceSink;

/** Turns the raw events of a file into states and message ends. */
final class Events {
  private static final int SEND = -101;
  private static final int RECEIVE = -102;
  private static final int WORLD = 0;

  /** A message's text is its tag and its size. A number that is missing is zero. */
  private static final Pattern ENVELOPE = Pattern.compile("(?:(-?[0-9]+)(?: +(-?[0-9]+))?)?");

  private final Records records;
  private final Map<Integer, Definition> definitions;
  private final TraceSink sink;
  private final StatePairs states;
  private final Faults faults = new Faults();
  private final Matcher envelope = ENVELOPE.matcher("");
  private final NumberMap timelines = new NumberMap();
  private final Map<Definition, Integer> categories = new HashMap<>();
  private long undefined;

  // Of the record that was last located.
  private int timeline;
  private long time;

  Events(Records records, Map<Integer, Definition> definitions, TraceSink sink) {
    this.records = records;
    this.definitions = definitions;
    this.sink = sink;
    states = new StatePairs(sink);
  }

  void read() throws IOException {
    sink.declare(Capability.MESSAGE_SIZES);
    while (records.next()) {
      if (records.type() == Records.RAW_EVENT) {
        int event = records.integer(0);
        if (event == SEND || event == RECEIVE) {
          message(event == SEND);
        } else {
          half(event);
        }
      }
    }
    if (records.interrupted()) {
      return;
    }
    states.finish();
    if (records.damage() != null) {
      sink.warn(records.damage());
      if (undefined > 0) {
        sink.warn(
            String.format(
                Locale.ROOT,
                "events left out because no state is defined for them: %,d; MPI calls are defined at the end of the file",
                undefined));
      }
    }
    faults.report(sink);
  }

  private void half(int event) throws IOException {
    Definition definition = definitions.get(event);
    if (definition == null) {
      undefined += event >= 0 ? 1 : 0; // MPE's constants are negative
    } else if (locate()) {
      int category = categories.computeIfAbsent(definition, this::define);
      if (event == definition.start()) {
        states.start(timeline, category, WORLD, time, WORLD);
      } else if (!states.end(timeline, category, WORLD, time, StatePairs.VALUE_OF_START)) {
        faults.add(records.offset(), "a state ends before it starts, and is shown with no length");
      }
    }
  }

  private int define(Definition definition) {
    int category = sink.newCategory();
    sink.define(category, definition.category());
    return category;
  }

  private void message(boolean isSend) throws IOException {
    int peer = records.integer(4);
    if (peer < 0 || !locate()) {
      return;
    }
    envelope.reset(records.text(16, 16)).lookingAt();
    int tag = (int) number(envelope.group(1));
    long size = number(envelope.group(2));
    if (size < 0 || size > TraceSink.MAX_NUMBER) {
      faults.add(records.offset(), "a message has an impossible size, and is counted as empty");
      size = 0;
    }
    if (isSend) {
      sink.stream(timeline).send(time, WORLD, peer, tag, size, 0);
    } else {
      sink.stream(timeline).receive(time, WORLD, peer, tag, size, 0);
    }
  }

  /** Sixteen digits at most, so it fits. */
  private static long number(String digits) {
    return digits == null ? 0 : Long.parseLong(digits);
  }

  /** Finds the record's time and timeline, or notes why it has none. */
  private boolean locate() {
    int rank = records.rank();
    if (!Times.isValid(records.time())) {
      faults.add(records.offset(), "skipped a record whose time is not a number or out of range");
      return false;
    }
    if (rank < 0) {
      faults.add(records.offset(), "skipped a record with a negative rank");
      return false;
    }
    time = Times.nanos(records.time());
    timeline = timelines.get(rank);
    if (timeline == NumberMap.ABSENT) {
      timeline = sink.timeline(rank, 0);
      timelines.putIfAbsent(rank, timeline);
    }
    return true;
  }
}
