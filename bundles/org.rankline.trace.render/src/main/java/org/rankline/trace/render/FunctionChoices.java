package org.rankline.trace.render;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * What the user has changed of sampled functions. They go by name, so they fit any trace.
 *
 * @param byName the choices; that of {@link #OTHERS} holds for every function without its own
 */
public record FunctionChoices(Map<String, Choice> byName) {
  public static final FunctionChoices NONE = new FunctionChoices(Map.of());

  /** The name that stands for all functions which are not named. */
  public static final String OTHERS = "*";

  /** Drops the choices that change nothing. */
  public FunctionChoices {
    Map<String, Choice> kept = new HashMap<>(byName);
    Choice others = kept.getOrDefault(OTHERS, Choice.NONE);
    kept.entrySet()
        .removeIf(one -> one.getValue().equals(one.getKey().equals(OTHERS) ? Choice.NONE : others));
    byName = Map.copyOf(kept);
  }

  public Choice of(String function) {
    return byName.getOrDefault(function, byName.getOrDefault(OTHERS, Choice.NONE));
  }

  /** These choices with one change made to each of the functions. */
  public FunctionChoices with(Collection<String> functions, UnaryOperator<Choice> change) {
    Map<String, Choice> changed = new HashMap<>(byName);
    functions.forEach(function -> changed.put(function, change.apply(of(function))));
    return new FunctionChoices(changed);
  }

  /** These choices with one change made to every function. */
  public FunctionChoices withAll(UnaryOperator<Choice> change) {
    Map<String, Choice> changed = new HashMap<>(byName);
    changed.putIfAbsent(OTHERS, Choice.NONE);
    changed.replaceAll((function, choice) -> change.apply(choice));
    return new FunctionChoices(changed);
  }

  /** These choices, with the others' in their place where both name a function. */
  public FunctionChoices overlaidWith(FunctionChoices others) {
    Map<String, Choice> both = new HashMap<>(byName);
    both.putAll(others.byName);
    return new FunctionChoices(both);
  }
}
