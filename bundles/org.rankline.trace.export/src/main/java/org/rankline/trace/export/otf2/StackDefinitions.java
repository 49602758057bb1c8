package org.rankline.trace.export.otf2;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.rankline.trace.Counter;
import org.rankline.trace.Frame;
import org.rankline.trace.formats.otf2.Additions;
import org.rankline.trace.formats.otf2.Codes;
import org.rankline.trace.formats.otf2.DefinitionType;
import org.rankline.trace.model.CodeFunction;
import org.rankline.trace.model.Contexts;

/**
 * The definitions of stacks, samples and counters. A calling context's id is its number less one,
 * and that of a source code location is the number of its frame.
 */
final class StackDefinitions {
  private static final int NONE = Codes.UNDEFINED;
  private static final int NANO = -9;

  // Of a metric: its type, its occurrence and the kind of its recorder.
  private static final int OTHER = 0;
  private static final int ASYNCHRONOUS = 2;
  private static final int ABSTRACT = 1;

  private record Region(int function, Frame.Kind kind, boolean inlined) {}

  private final Otf2Export export;
  private final DefinitionFile file;
  private final Contexts contexts;
  private final Map<Region, Integer> regions = new HashMap<>();

  StackDefinitions(Otf2Export export, DefinitionFile file) {
    this.export = export;
    this.file = file;
    contexts = export.excerpt.contexts();
  }

  /** These follow the regions of the categories. */
  void write() throws IOException {
    for (int id = 0; id < contexts.frames().size(); id++) {
      Frame frame = contexts.frames().get(id);
      file.put(
          DefinitionType.SOURCE_LOCATION,
          new Fields().id(id).id(file.string(frame.source().file())).id(frame.source().line()));
    }
    for (int context = 1; context < contexts.size(); context++) {
      boolean placed = !contexts.frame(context).source().file().isEmpty();
      Fields fields = new Fields().id(context - 1).id(region(context));
      file.put(
          DefinitionType.CALLING_CONTEXT,
          fields
              .id(placed ? contexts.frameNumber(context) : NONE)
              .id(contexts.parent(context) - 1));
    }
    if (export.samples > 0) {
      Fields timer = new Fields().id(0).id(file.string("timer")).octet(Codes.BY_TIME);
      file.put(
          DefinitionType.INTERRUPT_GENERATOR,
          timer
              .octet(Codes.DECIMAL)
              .number(NANO)
              .number(Math.round(export.weights / export.samples)));
    }
    for (Map.Entry<Counter, Integer> metric : export.metrics.entrySet()) {
      metric(metric.getValue(), metric.getKey());
    }
  }

  /** The id of the region of a context's function, which is defined when it is first used. */
  private int region(int context) throws IOException {
    Frame frame = contexts.frame(context);
    int id = export.excerpt.overview().categories().size() + regions.size();
    Integer known =
        regions.putIfAbsent(
            new Region(contexts.function(context), frame.kind(), frame.inlined()), id);
    if (known != null) {
      return known;
    }
    CodeFunction function = contexts.functions().get(contexts.function(context));
    int name = file.string(function.name());
    Fields fields = new Fields().id(id).id(name).id(file.string(Additions.describe(frame)));
    fields.octet(0); // the type of OTF2 1.0
    fields.id(function.file().isEmpty() ? NONE : file.string(function.file()));
    fields.id(function.line()).id(function.line()).id(name);
    file.put(DefinitionType.REGION, fields.octet(Operations.FUNCTION).octet(Codes.SAMPLING).id(0));
    return id;
  }

  /** A class with a single member, of the same id. */
  private void metric(int id, Counter counter) throws IOException {
    Fields member = new Fields().id(id).id(file.string(counter.name())).id(file.string(""));
    member.octet(OTHER).octet(Codes.ABSOLUTE | Codes.SINCE_LAST).octet(Codes.DOUBLE);
    file.put(
        DefinitionType.METRIC_MEMBER,
        member.octet(Codes.DECIMAL).number(0).id(file.string(counter.unit())));
    file.put(
        DefinitionType.METRIC_CLASS,
        new Fields().id(id).octet(1).id(id).octet(ASYNCHRONOUS).octet(ABSTRACT));
  }
}
