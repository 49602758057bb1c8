package org.rankline.trace.formats.otf2;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.rankline.trace.Counter;
import org.rankline.trace.formats.otf2.Definitions.Location;
import org.rankline.trace.formats.otf2.MetricDefinitions.Instance;
import org.rankline.trace.formats.otf2.MetricDefinitions.Member;
import org.rankline.trace.read.TraceSink;

/**
 * Makes a counter of each member of a metric that a location records. It belongs to the process
 * that the metric is about, and is named for the thread or node if it is about one of those.
 */
final class Metrics {
  /** The process of a counter, and what follows its name. */
  private record Owner(int process, String suffix) {}

  private record Named(int process, Counter counter) {}

  private final Definitions definitions;
  private final TraceSink sink;
  private final Warnings warnings;
  private final Map<Long, Owner> ofLocations = new HashMap<>();
  private final Map<Integer, Owner> ofGroups = new HashMap<>();
  private final Map<Named, Integer> uses = new HashMap<>();

  Metrics(Definitions definitions, TraceSink sink, Warnings warnings) {
    this.definitions = definitions;
    this.sink = sink;
    this.warnings = warnings;
  }

  /** Says which thread of which process a location is, before any events are read. */
  void place(Location location, int process, int thread) {
    String name = definitions.text(location.name());
    boolean named = location.type() == Codes.ACCELERATOR_STREAM && !name.isEmpty();
    boolean plain = thread == 0 || location.isMetric();
    String suffix = plain ? "" : " (" + (named ? name : "thread " + thread) + ")";
    ofLocations.put(location.id(), new Owner(process, suffix));
    ofGroups.putIfAbsent(location.group(), new Owner(process, ""));
  }

  /** The series of a class or an instance; none if that is not defined. Any thread may ask. */
  synchronized List<MetricSeries> open(int metric, long recorder) {
    Instance instance = definitions.metrics.instances.get(metric);
    int[] members = definitions.metrics.classes.get(instance == null ? metric : instance.ofClass());
    Owner own = ofLocations.getOrDefault(recorder, new Owner(0, ""));
    Owner owner = instance == null ? own : owner(instance, own);
    List<MetricSeries> all = new ArrayList<>();
    for (int id : members == null ? new int[] {Codes.UNDEFINED} : members) {
      Member member = definitions.metrics.members.get(id);
      if (member == null) {
        warnings.addOfDefinitions("the values of a metric that is not defined are left out");
        return List.of();
      }
      all.add(new MetricSeries(sink, counter(member, owner), member));
    }
    return all;
  }

  private Owner owner(Instance instance, Owner recorder) {
    return switch (instance.scopeKind()) {
      case MetricDefinitions.LOCATION -> ofLocations.getOrDefault(instance.scope(), recorder);
      case MetricDefinitions.LOCATION_GROUP ->
          ofGroups.getOrDefault((int) instance.scope(), recorder);
      case MetricDefinitions.NODE -> {
        String node = definitions.nodeName((int) instance.scope());
        yield new Owner(recorder.process, node.isEmpty() ? "" : " (" + node + ")");
      }
      default -> recorder;
    };
  }

  /** Series that would share a name get a number. */
  private int counter(Member member, Owner owner) {
    String name = definitions.text(member.name()) + owner.suffix;
    String unit = definitions.text(member.unit());
    if (MetricSeries.isAccumulated(member)) {
      unit = (unit.isEmpty() || unit.equals("#") ? "1" : unit) + "/s";
    }
    int use = uses.merge(new Named(owner.process, new Counter(name, unit)), 1, Integer::sum);
    return sink.counter(owner.process, new Counter(use == 1 ? name : name + " #" + use, unit));
  }
}
