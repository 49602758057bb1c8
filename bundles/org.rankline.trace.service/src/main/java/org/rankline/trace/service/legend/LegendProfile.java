package org.rankline.trace.service.legend;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.rankline.trace.Shape;
import org.rankline.trace.render.Choice;
import org.rankline.trace.render.FunctionChoices;
import org.rankline.trace.render.Look;

/** The user's choices by category name and shape, so that they fit any trace. Immutable. */
public final class LegendProfile {
  public static final LegendProfile EMPTY = new LegendProfile(Map.of(), FunctionChoices.NONE);

  /**
   * What a choice is for.
   *
   * @param occurrence which of a trace's categories of this name and shape, from 1; 0 for them all
   */
  record Key(String name, Shape shape, int occurrence) {
    Key any() {
      return new Key(name, shape, 0);
    }
  }

  final Map<Key, Choice> choices;
  final FunctionChoices functions;

  LegendProfile(Map<Key, Choice> choices, FunctionChoices functions) {
    this.functions = functions;
    this.choices = choices;
  }

  /** Every category of the look with the colour that it shows, to make other traces look alike. */
  public static LegendProfile of(Look look) {
    // An arrow's own colour follows the theme, so it is not pinned.
    return EMPTY.updated(
        look.with(
            i ->
                look.categories().get(i).shape() == Shape.ARROW
                    ? look.choice(i)
                    : look.choice(i).withColor(look.color(i))),
        true);
  }

  /** This profile with the look's changes. What it says of categories that the look lacks stays. */
  public LegendProfile updated(Look look) {
    return updated(look, false);
  }

  private LegendProfile updated(Look look, boolean unchangedToo) {
    Map<Key, Choice> updated = new LinkedHashMap<>(choices);
    List<Key> keys = keys(look);
    for (int i = 0; i < keys.size(); i++) {
      updated.remove(keys.get(i).any());
      if (unchangedToo || !look.choice(i).equals(Choice.NONE)) {
        updated.put(keys.get(i), look.choice(i));
      } else {
        updated.remove(keys.get(i));
      }
    }
    return new LegendProfile(updated, look.functions());
  }

  /** The look with this profile's choices; categories that it does not name stay as they are. */
  public Look applyTo(Look look) {
    List<Key> keys = keys(look);
    return look.with(i -> find(keys.get(i)).orElse(look.choice(i)))
        .with(look.functions().overlaidWith(functions));
  }

  /** How many of the look's categories this profile names. */
  public long matches(Look look) {
    return keys(look).stream().filter(key -> find(key).isPresent()).count();
  }

  public boolean isEmpty() {
    return choices.isEmpty() && functions.equals(FunctionChoices.NONE);
  }

  private Optional<Choice> find(Key key) {
    Key other = new Key(key.name, key.shape, key.occurrence == 0 ? 1 : 0);
    return Optional.ofNullable(choices.getOrDefault(key, choices.get(other)));
  }

  private static List<Key> keys(Look look) {
    List<Key> plain =
        look.categories().stream()
            .map(category -> new Key(category.name(), category.shape(), 0))
            .toList();
    Map<Key, Integer> counts = new HashMap<>();
    plain.forEach(key -> counts.merge(key, 1, Integer::sum));
    Map<Key, Integer> met = new HashMap<>();
    List<Key> keys = new ArrayList<>();
    for (Key key : plain) {
      keys.add(
          counts.getOrDefault(key, 1) == 1
              ? key
              : new Key(key.name, key.shape, met.merge(key, 1, Integer::sum)));
    }
    return keys;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof LegendProfile profile
        && profile.choices.equals(choices)
        && profile.functions.equals(functions);
  }

  @Override
  public int hashCode() {
    return 31 * choices.hashCode() + functions.hashCode();
  }
}
