package org.rankline.trace.formats.otf2;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.rankline.trace.Capability;
import org.rankline.trace.Ending;
import org.rankline.trace.formats.otf2.Definitions.Location;
import org.rankline.trace.read.ThreadStream;

/** The properties among the {@link Additions}. Another writer's archive has none. */
final class AddedProperties {
  private static final Pattern TIME = Pattern.compile("-?[0-9]{1,18}|-?[1-3][0-9]{18}");
  private static final Pattern THREAD = Pattern.compile("[0-9]{1,9}|" + Additions.NO_ROW);
  private static final Pattern ENDING = Pattern.compile("[A-Z_]+ -?[0-9]{1,9}");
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
                    .map(kind -> new Ending(kind, Integer.parseInt(words[1]))))
        .findFirst();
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
