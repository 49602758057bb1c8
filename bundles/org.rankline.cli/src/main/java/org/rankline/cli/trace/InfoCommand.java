package org.rankline.cli.trace;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.rankline.cli.output.JsonOutput;
import org.rankline.cli.output.TextTable;
import org.rankline.cli.terminal.Terminal;
import org.rankline.core.Progress;
import org.rankline.trace.Capability;
import org.rankline.trace.Category;
import org.rankline.trace.Counter;
import org.rankline.trace.RunFacts;
import org.rankline.trace.Shape;
import org.rankline.trace.Track;
import org.rankline.trace.model.CounterTrack;
import org.rankline.trace.model.NamedCommunicator;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.Tally;
import org.rankline.trace.model.Times;
import org.rankline.trace.render.CategoryNames;
import org.rankline.trace.service.Clock;
import org.rankline.trace.service.MessageRequest.ListNamedCommunicators;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code rankline info}. */
@Command(
    customSynopsis = "rankline info TRACE... [--json]",
    description = "Says what a trace holds, and builds its index.",
    footer = {
      "  # Ranks, times, categories, and what is damaged",
      "  rankline info run.rankline",
      "  # The temporary files of a crashed run, as one trace",
      "  rankline info /tmp/clog2_* --json"
    })
public final class InfoCommand implements Callable<Integer> {
  private static final int MOST_COMMUNICATORS = 12;
  private static final int COUNTER_DIGITS = 4;

  private record Sum(long count, long nanos) {
    Sum plus(Sum other) {
      return new Sum(count + other.count, nanos + other.nanos);
    }
  }

  private record Contents(Overview overview, List<NamedCommunicator> communicators) {}

  private final Terminal terminal;

  @Mixin private TraceInput input;

  @Option(names = "--json", description = "Print JSON.")
  private boolean asJson;

  public InfoCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    Contents contents =
        input.with(
            terminal,
            Clock.RECORDED,
            trace ->
                new Contents(
                    trace.overview(), trace.ask(new ListNamedCommunicators(), Progress.NONE)));
    if (asJson) {
      JsonOutput.print(terminal.out(), json -> write(contents, json));
    } else {
      print(contents, terminal.out());
    }
    return 0;
  }

  /** One sum for each name, kind, colour and source. */
  private static Map<Category, Sum> sums(Overview overview) {
    Map<Category, Sum> sums = new TreeMap<>(Category.ORDER);
    for (Tally tally : overview.totals()) {
      if (tally.count() > 0) {
        Category category = overview.categories().get(tally.category());
        sums.merge(category, new Sum(tally.count(), tally.total()), Sum::plus);
      }
    }
    return sums;
  }

  private static void write(Contents contents, JsonWriter json) throws IOException {
    Overview overview = contents.overview();
    json.name("format").value(overview.format());
    json.name("version").value(overview.version());
    json.name("processes").value(overview.processes());
    json.name("threads").value(overview.threads());
    JsonOutput.seconds(json, "start", overview.start());
    JsonOutput.seconds(json, "end", overview.end());
    json.name("states").value(overview.count(Shape.STATE));
    json.name("events").value(overview.count(Shape.EVENT));
    json.name("arrows").value(overview.count(Shape.ARROW));
    json.name("arrowBytes").value(overview.arrowBytes());
    json.name("categories").beginArray();
    for (Map.Entry<Category, Sum> entry : sums(overview).entrySet()) {
      json.beginObject();
      json.name("name").value(entry.getKey().name());
      json.name("kind").value(entry.getKey().shape().word());
      json.name("color").value(entry.getKey().hexColor());
      json.name("count").value(entry.getValue().count());
      JsonOutput.seconds(json, "inclusive", entry.getValue().nanos());
      JsonOutput.source(json, entry.getKey().source());
      json.endObject();
    }
    json.endArray().name("warnings").beginArray();
    for (String warning : overview.warnings()) {
      json.value(warning);
    }
    json.endArray();
    writeRun(overview, json);
    json.name("namedCommunicators").beginArray();
    for (NamedCommunicator named : contents.communicators()) {
      JsonOutput.object(json, List.of("number", "name"), named.number(), named.name());
    }
    json.endArray();
  }

  private static void writeRun(Overview overview, JsonWriter json) throws IOException {
    RunFacts run = overview.facts();
    json.name("complete").value(run.complete());
    json.name("command").value(known(run.command()));
    json.name("mpi").value(known(run.mpi()));
    json.name("started").value(RunText.started(run).orElse(null));
    json.name("untimedCalls").value(overview.untimedCalls());
    json.name("samples").value(overview.samples());
    json.name("callSites").value(overview.has(Capability.CALL_SITES));
    json.name("contexts").value(overview.details().contexts());
    Map<Integer, String> hosts = new HashMap<>();
    json.name("tracks").beginArray();
    for (int timeline = 0; timeline < overview.timelines().size(); timeline++) {
      Track track = overview.tracks().get(timeline);
      json.beginObject();
      json.name("process").value(overview.timelines().get(timeline).process());
      json.name("thread").value(overview.timelines().get(timeline).thread());
      json.name("name").value(track.name().isEmpty() ? overview.label(timeline) : track.name());
      json.name("host").value(known(track.host()));
      json.name("kind").value(track.kind().word());
      json.name("cores").value(known(track.cores()));
      json.endObject();
      hosts.putIfAbsent(overview.timelines().get(timeline).process(), track.host());
    }
    for (CounterTrack track : overview.counters()) {
      json.beginObject();
      json.name("process").value(track.process()).name("thread").nullValue();
      json.name("name").value(track.counter().name());
      json.name("host").value(known(hosts.getOrDefault(track.process(), "")));
      json.name("kind").value(Track.Kind.COUNTER.word()).name("cores").nullValue();
      json.name("unit").value(known(track.counter().unit())).name("values").value(track.values());
      json.name("min").value(track.min()).name("max").value(track.max());
      json.endObject();
    }
    json.endArray();
  }

  /** One row for the like counters of all processes. */
  private static void printCounters(Overview overview, PrintWriter out) {
    Map<Counter, CounterTrack> all = new LinkedHashMap<>();
    for (CounterTrack track : overview.counters()) {
      all.merge(
          track.counter(),
          track,
          (a, b) ->
              new CounterTrack(
                  a.process(),
                  a.counter(),
                  a.values() + b.values(),
                  Math.min(a.min(), b.min()),
                  Math.max(a.max(), b.max())));
    }
    TextTable table = new TextTable("Counter", "Unit", "Values", "Least", "Greatest");
    all.forEach(
        (counter, track) ->
            table.row(
                counter.name(),
                counter.unit(),
                track.values(),
                rounded(track.min()),
                rounded(track.max())));
    out.println();
    table.print(out);
  }

  /** A large value keeps all its whole digits. */
  private static BigDecimal rounded(double value) {
    BigDecimal exact = BigDecimal.valueOf(value);
    int digits = Math.max(COUNTER_DIGITS, exact.precision() - exact.scale());
    return new BigDecimal(
        exact.round(new MathContext(digits)).stripTrailingZeros().toPlainString());
  }

  private static @Nullable String known(String text) {
    return text.isEmpty() ? null : text;
  }

  /** The world alone is no news. */
  private static void addCommunicators(TextTable facts, List<NamedCommunicator> named) {
    for (int i = 0; named.size() > 1 && i < Math.min(named.size(), MOST_COMMUNICATORS); i++) {
      facts.row(i == 0 ? "Named communicators" : "", named.get(i).name());
    }
    if (named.size() > MOST_COMMUNICATORS) {
      facts.row("", "and " + (named.size() - MOST_COMMUNICATORS) + " more");
    }
  }

  private static void print(Contents contents, PrintWriter out) {
    Overview overview = contents.overview();
    TextTable facts = new TextTable("Format", overview.format() + " " + overview.version());
    RunText.addTo(facts, overview);
    facts.row("Processes", Integer.toString(overview.processes()));
    facts.row("Threads", Integer.toString(overview.threads()));
    facts.row("Start", Times.instant(overview.start()));
    facts.row("End", Times.instant(overview.end()));
    facts.row("States", Long.toString(overview.count(Shape.STATE)));
    if (overview.untimedCalls() > 0) {
      facts.row("Calls not on the timeline", Long.toString(overview.untimedCalls()));
    }
    facts.row("Events", Long.toString(overview.count(Shape.EVENT)));
    facts.row("Arrows", Long.toString(overview.count(Shape.ARROW)));
    facts.row(
        "Arrow bytes",
        overview.hasEnvelopes() ? Long.toString(overview.arrowBytes()) : "not recorded");
    if (overview.samples() > 0) {
      facts.row("Samples", Long.toString(overview.samples()));
    }
    if (overview.details().contexts() > 0) {
      facts.row("Call sites", overview.has(Capability.CALL_SITES) ? "recorded" : "not recorded");
      facts.row("Calling contexts", Integer.toString(overview.details().contexts()));
    }
    addCommunicators(facts, contents.communicators());
    facts.print(out);
    if (!overview.categories().isEmpty()) {
      printCategories(overview, out);
    }
    if (!overview.counters().isEmpty()) {
      printCounters(overview, out);
    }
  }

  private static void printCategories(Overview overview, PrintWriter out) {
    out.println();
    TextTable table = new TextTable("Category", "Kind", "Colour", "Count", "Total (s)");
    Map<Category, Sum> sums = sums(overview);
    Iterator<String> names = CategoryNames.of(List.copyOf(sums.keySet())).iterator();
    sums.forEach(
        (category, sum) ->
            table.row(
                names.next(),
                category.shape().word(),
                category.hexColor(),
                sum.count(),
                Times.seconds(sum.nanos())));
    table.print(out);
  }
}
