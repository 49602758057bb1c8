package org.rankline.trace.render.painter;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.CodePlace;
import org.rankline.trace.Frame;
import org.rankline.trace.model.Contexts;
import org.rankline.trace.render.FunctionColors;
import org.rankline.trace.render.filter.CodeFilter;

/**
 * A trace's contexts as the timeline shows them: the program's own frames, with functions of one
 * name as one. It is made once for a trace, so that a frame's cost does not follow their number.
 */
public final class Stacks {
  /** The number of the name {@link FunctionColors#IDLE}. */
  public static final int IDLE = 0;

  private final Contexts contexts;
  private final List<String> names = new ArrayList<>();
  private final int[] nameOf;

  private final int[] levels;
  private final int[] library;
  private final BitSet idle = new BitSet();
  private volatile Map.@Nullable Entry<CodeFilter, BitSet> lastMatched;

  /** Goes through all contexts once. */
  public Stacks(Contexts contexts) {
    this.contexts = contexts;
    int size = contexts.size();
    nameOf = new int[size];

    levels = new int[size];
    library = new int[size];
    names.add(FunctionColors.IDLE);
    Map<String, Integer> numbers = new HashMap<>();
    for (int context = 1; context < size; context++) {
      Frame frame = contexts.frame(context);
      int parent = contexts.parent(context);
      nameOf[context] = numbers.computeIfAbsent(frame.function(), this::add);
      if (frame.kind() == Frame.Kind.PROGRAM) {

        levels[context] = levels[parent] + 1;
      } else {

        levels[context] = levels[parent];
        // Outermost frames such as clone tell nothing of a thread that runs no code of the program.
        library[context] = own(parent) == 0 || library[parent] == 0 ? context : library[parent];
        idle.set(context, frame.kind() == Frame.Kind.IDLE || idle.get(parent));
      }
    }
  }

  private int add(String name) {
    names.add(name);
    return names.size() - 1;
  }

  /** How many names there are. */
  public int names() {
    return names.size();
  }

  public String name(int number) {
    return names.get(number);
  }

  /** The number of the name of the context's innermost frame. */
  public int nameOf(int context) {
    return idle.get(context) ? IDLE : nameOf[context];
  }

  /** The context of the innermost frame of the program's own; 0 if the stack has none. */
  public int own(int context) {
    return contexts.inProgram(context);
  }

  /** The context of the program's next frame further out, or 0. */
  public int caller(int context) {
    return own(contexts.parent(context));
  }

  /** The context that a sample's time counts for: idling, or else the program's own if any. */
  public int charged(int context) {
    return idle.get(context) || own(context) == 0 ? context : own(context);
  }

  /** The number of the name that a sample is coloured by. */
  public int activity(int context) {
    return nameOf(charged(context));
  }

  /** How many frames of the program's own the stack has. */
  int levels(int context) {
    return levels[context];
  }

  /** The context of the library's function that the program's innermost frame called, or 0. */
  public int library(int context) {
    return idle.get(context) ? context : library[context];
  }

  public CodePlace place(int context) {
    return contexts.frame(context).place();
  }

  /** The program's own frames of a stack, from the innermost. */
  public List<CodePlace> places(int context) {
    List<CodePlace> places = new ArrayList<>();
    for (int at = own(context); at != 0; at = caller(at)) {
      places.add(place(at));
    }
    return List.copyOf(places);
  }

  /** The contexts that have this code in their stack. The set must not be changed. */
  BitSet matching(CodeFilter code) {
    Map.Entry<CodeFilter, BitSet> known = lastMatched;
    if (known != null && known.getKey().equals(code)) {
      return known.getValue();
    }
    BitSet matched = new BitSet();
    if (code.function().equals(FunctionColors.IDLE)) {
      matched.or(idle);
    }
    for (int context = 1; context < contexts.size(); context++) {
      Frame frame = contexts.frame(context);
      if (matched.get(contexts.parent(context)) || code.matches(frame.function(), frame.source())) {
        matched.set(context);
      }
    }
    lastMatched = Map.entry(code, matched);
    return matched;
  }
}
