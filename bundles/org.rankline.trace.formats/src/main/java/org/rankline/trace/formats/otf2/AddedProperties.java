package org.rankline.trace.formats.otf2;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.rankline.trace.Awaited;
import org.rankline.trace.Capability;
import org.rankline.trace.Ending;
import org.rankline.trace.OpenCall;
import org.rankline.trace.formats.otf2.Definitions.Location;
import org.rankline.trace.read.ThreadStream;

/** The properties among the {@link Additions}. Another writer's archive has none. */
final class AddedProperties {
  private static final Pattern TIME = Pattern.compile("-?[0-9]{1,18}|-?[1-3][0-9]{18}");
  private static final Pattern THREAD = Pattern.compile("[0-9]{1,9}|" + Additions.NO_ROW);
  private static final Pattern ENDING =
      Pattern.compile("[A-Z_]+ -?[0-9]{1,9}( (UNKNOWN|OWN|OUTSIDE)( (" + TIME + "))?)?");
  private static final Pattern NUMBER = Pattern.compile("[0-9]{1,9}");
  private static final Pattern OPEN_CALL =
      Pattern.compile("(" + TIME + ") (-|" + TIME + ") [0-9]{1,9} .+");
  private static final Pattern AWAITED =
      Pattern.compile(
          "(SEND|RECEIVE|PROBE|COLLECTIVE|ACCESS|PEER)( -?[0-9]{1,9}){2} -?[0-9]{1,10} [0-9]{1,18}");
  private static final Pattern TOTALS =
      Pattern.compile("[0-9]{1,9} [1-9][0-9]{0,17}( [0-9]{1,18}){4}");
  private static final Pattern ANYTHING = Pattern.compile(".*");

  private final Anchor anchor;
  private final Definitions definitions;
  private final Warnings warnings;

  AddedProperties(Anchor anchor, Definitions definitions, Warnings warnings) {
    this.anchor = anchor;
    this.definitions = definitions;
    this.warnings = warnings;
  }

  String text(String name, String otherwise) {
    return anchor.additions().getOrDefault(name, otherwise);
  }

  long origin() {
    String origin = text(Additions.ORIGIN, "0");
    return TIME.matcher(origin).matches() ? Long.parseLong(origin) : 0;
  }

  Capability[] capabilities() {
    List<String> names = List.of(text(Additions.CAPABILITIES, "").split(","));
    return Arrays.stream(Capability.values())
        .filter(each -> names.contains(each.name()))
        .toArray(Capability[]::new);
  }

  List<String> warnings() {
    return anchor.additions().entrySet().stream()
        .filter(property -> property.getKey().startsWith(Additions.WARNING))
        .map(Map.Entry::getValue)
        .toList();
  }

  boolean hasRow(Location location) {
    return values(location, Additions.THREAD, THREAD).noneMatch(Additions.NO_ROW::equals);
  }

  int thread(Location location, int otherwise) {
    return values(location, Additions.THREAD, THREAD)
        .findFirst()
        .map(Integer::valueOf)
        .orElse(otherwise);
  }

  String cores(Location location) {
    return values(location, Additions.CORES, ANYTHING).findFirst().orElse("");
  }

  Optional<Ending> ending(Location location) {
    return values(location, Additions.ENDING, ENDING)
        .map(value -> value.split(" "))
        .flatMap(
            words ->
                Arrays.stream(Ending.Kind.values())
                    .filter(kind -> kind.name().equals(words[0]))
                    .map(kind -> ending(kind, words)))
        .findFirst();
  }

  private static Ending ending(Ending.Kind kind, String[] words) {
    return new Ending(
        kind,
        Integer.parseInt(words[1]),
        words.length > 2 ? Ending.Origin.valueOf(words[2]) : Ending.Origin.UNKNOWN,
        time(words.length > 3 ? words[3] : ""));
  }

  private static OptionalLong time(String text) {
    return TIME.matcher(text).matches()
        ? OptionalLong.of(Long.parseLong(text))
        : OptionalLong.empty();
  }

  OptionalLong jobEnd() {
    return time(text(Additions.JOB_END, ""));
  }

  Optional<Integer> clock(Location location) {
    return values(location, Additions.CLOCK, NUMBER).findFirst().map(Integer::valueOf);
  }

  Optional<Integer> lastStack(Location location) {
    return values(location, Additions.LAST_STACK, NUMBER).findFirst().map(Integer::valueOf);
  }

  /** The call that the location's events end in. Ask when all of its process's are read. */
  Optional<OpenCall> openCall(Location location, ProcessEvents process, int timeline) {
    return values(location, Additions.OPEN_CALL, OPEN_CALL)
        .findFirst()
        .map(value -> value.split(" ", 4))
        .map(
            words ->
                new OpenCall(
                    words[3],
                    Long.parseLong(words[0]),
                    time(words[1]),
                    values(location, Additions.AWAITED, AWAITED)
                        .map(value -> awaited(value.split(" "), process, timeline))
                        .toList(),
                    Integer.parseInt(words[2])));
  }

  private static Awaited awaited(String[] words, ProcessEvents process, int timeline) {
    Awaited.Kind kind = Awaited.Kind.valueOf(words[0]);
    int id = Integer.parseInt(words[1]);
    Communicators communicators = process.context.communicators();
    long number = Awaited.UNKNOWN;
    if (id >= 0 && kind == Awaited.Kind.ACCESS) {
      number =
          communicators.window(id, process.rank).map(Communicators.Targets::window).orElse(number);
    } else if (id >= 0) {
      number = communicators.get(id).number(process.rank);
    }
    Requests.Kind begun =
        switch (kind) {
          case COLLECTIVE -> Requests.Kind.COLLECTIVE;
          case ACCESS -> Requests.Kind.ONE_SIDED;
          default -> Requests.Kind.SEND;
        };
    long request = Long.parseLong(words[4]);
    return new Awaited(
        kind,
        number,
        Integer.parseInt(words[2]),
        (int) Long.parseLong(words[3]),
        request == 0 ? 0 : process.requests.number(begun, request, timeline));
  }

  /** Gives the stream the calls that have no events. */
  void totals(Location location, Regions regions, ThreadStream stream) throws IOException {
    for (String value : values(location, Additions.TOTALS, TOTALS).toList()) {
      long[] numbers = Arrays.stream(value.split(" ")).mapToLong(Long::parseLong).toArray();
      Regions.Region region = regions.get((int) numbers[0]);
      if (!region.isInstant()) {
        stream.totals(
            region.category(), numbers[1], numbers[2], numbers[3], numbers[4], numbers[5]);
      }
    }
  }

  private Stream<String> values(Location location, String name, Pattern form) {
    List<Definitions.Property> properties =
        anchor.isOurs() ? definitions.properties.get(location.id()) : null;
    if (properties == null) {
      return Stream.empty();
    }
    List<String> all =
        properties.stream()
            .filter(property -> definitions.text(property.name()).equals(name))
            .map(property -> definitions.text(property.value()))
            .toList();
    if (!all.stream().allMatch(form.asMatchPredicate())) {
      warnings.addOfDefinitions("a damaged property " + name + " is left out");
    }
    return all.stream().filter(form.asMatchPredicate());
  }
}
