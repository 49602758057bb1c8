package org.rankline.trace.export;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.rankline.core.Progress;
import org.rankline.trace.Category;
import org.rankline.trace.Paradigm;
import org.rankline.trace.export.records.SampleWalk;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Contexts;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.mpi.MpiCalls;

/**
 * Writes the nanoseconds spent in each stack, summed over all timelines, as flame graph tools read
 * them. A state is a frame below its site, or else below the state that it is in. On a timeline
 * with samples those stand for the program's own code, and its regions are left out.
 */
final class FoldedStacks {
  private static final int RECORDS_PER_CHECK = 1 << 12;
  private static final String UNKNOWN = "[unknown]";
  private static final Pattern BREAKS = Pattern.compile("[\\p{Cc}\\u2028\\u2029]");

  /** A stack of names, and the time with no further frame. */
  private static final class Node {
    private final SortedMap<String, Node> callees = new TreeMap<>();
    private long nanos;

    Node callee(String name) {
      return callees.computeIfAbsent(name, unused -> new Node());
    }
  }

  private record Open(Node node, long end) {}

  /** The callees that are still to be written, and the length of their caller's text. */
  private record Level(Iterator<Map.Entry<String, Node>> callees, int length) {}

  private final Query query;
  private final TimeRange range;
  private final Progress progress;
  private final Node root = new Node();
  private final List<Node> ofContexts = new ArrayList<>();
  private final List<String> categoryNames;
  private final List<Boolean> unsampled;
  private long records;

  private FoldedStacks(Query query, TimeRange range, Progress progress) {
    this.query = query;
    this.range = range;
    this.progress = progress;
    List<Category> categories = query.overview().categories();
    categoryNames = categories.stream().map(category -> harmless(category.name())).toList();
    unsampled = categories.stream().map(FoldedStacks::isUnsampled).toList();
    Contexts contexts = query.contexts();
    List<String> names = contexts.functions().stream().map(each -> harmless(each.name())).toList();
    ofContexts.add(root);
    for (int context = 1; context < contexts.size(); context++) {
      Node caller = ofContexts.get(contexts.parent(context));
      ofContexts.add(caller.callee(names.get(contexts.function(context))));
    }
  }

  /** Writes the time that lies in the range. */
  static void write(Query query, TimeRange range, OutputStream out, Progress progress)
      throws IOException {
    FoldedStacks stacks = new FoldedStacks(query, range, progress);
    int timelines = query.overview().timelines().size();
    for (int timeline = 0; timeline < timelines; timeline++) {
      progress.report("Writing", (double) timeline / timelines);
      stacks.addSamples(timeline);
      stacks.addStates(timeline);
    }
    Writer text = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8), 1 << 16);
    stacks.writeTo(text);
    text.flush();
  }

  private static boolean isUnsampled(Category category) {
    return category.paradigm() == Paradigm.UNSTATED
        ? MpiCalls.spelled(category.name()).isPresent()
        : category.paradigm() != Paradigm.USER;
  }

  private static String harmless(String name) {
    String text = BREAKS.matcher(name).replaceAll(" ").replace(';', ':').strip();
    return text.isEmpty() ? UNKNOWN : text;
  }

  private void addSamples(int timeline) {
    for (SampleWalk at = new SampleWalk(query.samples(timeline), range); at.hasMore(); at.next()) {
      step();
      Node node = at.context() == 0 ? root.callee(UNKNOWN) : ofContexts.get(at.context());
      node.nanos +=
          Math.min(at.time(), range.to()) - Math.max(at.time() - at.weight(), range.from());
    }
  }

  private void addStates(int timeline) {
    boolean sampled = query.samples(timeline).count() > 0;
    Deque<Open> open = new ArrayDeque<>();
    long now = range.from();
    for (Cursor state = query.cursor(timeline, DrawableKind.STATES, range); state.next(); ) {
      step();
      if (!sampled || unsampled.get(state.category())) {
        long start = Math.max(state.start(), range.from());
        pass(open, now, start);
        now = start;
        int site = state.site();
        Node caller = site != 0 || open.isEmpty() ? ofContexts.get(site) : open.element().node();
        Node node = caller.callee(categoryNames.get(state.category()));
        open.push(new Open(node, Math.min(state.end(), range.to())));
      }
    }
    pass(open, now, range.to());
  }

  /** Gives each moment to the open state that began last, and drops those that have ended. */
  private static void pass(Deque<Open> open, long from, long to) {
    for (long now = from; !open.isEmpty(); open.pop()) {
      Open top = open.element();
      long until = Math.max(now, Math.min(to, top.end()));
      top.node().nanos += until - now;
      now = until;
      if (top.end() > to) {
        return;
      }
    }
  }

  private void writeTo(Writer out) throws IOException {
    StringBuilder stack = new StringBuilder();
    Deque<Level> levels = new ArrayDeque<>();
    levels.push(new Level(root.callees.entrySet().iterator(), 0));
    while (!levels.isEmpty()) {
      step();
      Level level = levels.pop();
      if (level.callees().hasNext()) {
        Map.Entry<String, Node> callee = level.callees().next();
        stack.setLength(level.length());
        stack.append(callee.getKey());
        if (callee.getValue().nanos > 0) {
          out.append(stack).append(" " + callee.getValue().nanos + "\n");
        }
        levels.push(level);
        levels.push(
            new Level(callee.getValue().callees.entrySet().iterator(), stack.append(';').length()));
      }
    }
  }

  private void step() {
    if (++records % RECORDS_PER_CHECK == 0) {
      progress.checkCancelled();
    }
  }
}
