package org.rankline.trace.render;

import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.rankline.trace.Category;
import org.rankline.trace.Paradigm;
import org.rankline.trace.Shape;
import org.rankline.trace.model.Overview;
import org.rankline.trace.mpi.MpiCall;
import org.rankline.trace.mpi.MpiCalls;
import org.rankline.trace.render.filter.SearchCriteria;

/** How a trace's categories are shown: the file's choices, with the user's on top. Immutable. */
public final class Look {
  private static final int LEAST_ARROW_CONTRAST = 48;

  private final List<Category> categories;
  private final List<String> names;
  private final BitSet calls;
  private final Theme theme;
  private final List<Choice> choices;
  private final FunctionChoices functions;
  private final BitSet hidden = new BitSet();
  private final int[] colors;
  private final SearchCriteria sought;
  private final Insight insight;

  /** Every category shown, as the file colours it. */
  public Look(Overview overview, Theme theme) {
    this(
        overview.categories(),
        CategoryNames.of(overview.categories()),
        calls(overview.categories()),
        theme,
        Collections.nCopies(overview.categories().size(), Choice.NONE),
        FunctionChoices.NONE,
        SearchCriteria.NONE,
        Insight.NONE);
  }

  private Look(
      List<Category> categories,
      List<String> names,
      BitSet calls,
      Theme theme,
      List<Choice> choices,
      FunctionChoices functions,
      SearchCriteria sought,
      Insight insight) {
    this.functions = functions;
    this.insight = insight;
    this.sought = sought;
    this.categories = categories;
    this.names = names;
    this.calls = calls;
    this.theme = theme;
    this.choices = choices;
    colors = new int[choices.size()];
    for (int i = 0; i < colors.length; i++) {
      Choice choice = choices.get(i);
      colors[i] = choice.color() == Category.NO_COLOR ? ownColor(i) : choice.color();
      hidden.set(i, !choice.visible());
    }
  }

  /** Files colour their arrows for a black window, mostly white. */
  private int ownColor(int number) {
    Category category = categories.get(number);
    int color = category.color();
    if (category.shape() != Shape.ARROW) {
      return color == Category.NO_COLOR ? defaultColor(category, number) : color;
    }
    int contrast = Math.abs(Colors.brightness(color) - Colors.brightness(theme.background()));
    return color == Category.NO_COLOR || contrast < LEAST_ARROW_CONTRAST ? theme.text() : color;
  }

  private static int defaultColor(Category category, int number) {
    return mpiCall(category).map(MpiCall::color).orElseGet(() -> Colors.distinct(number));
  }

  /** The call of MPI that a category stands for, unless the trace says that it is the user's. */
  public static Optional<MpiCall> mpiCall(Category category) {
    return category.paradigm() == Paradigm.USER
        ? Optional.empty()
        : MpiCalls.spelled(category.name());
  }

  public Theme theme() {
    return theme;
  }

  /** The categories as the file has them. */
  public List<Category> categories() {
    return categories;
  }

  public Choice choice(int category) {
    return choices.get(category);
  }

  /** Whether a search is to find this category's drawables. */
  public boolean isSearchable(int category) {
    return choice(category).searchable();
  }

  /** The user's name for the category, or else the file's. */
  public String name(int category) {
    String label = choice(category).label();
    return label.isEmpty() ? ownName(category) : label;
  }

  /** The file's name for the category, with its source if another has that name too. */
  public String ownName(int category) {
    return names.get(category);
  }

  public int color(int category) {
    return colors[category];
  }

  /** The colour of a function, wherever it is shown. */
  public int functionColor(String function) {
    int chosen = functions.of(function).color();
    return chosen == Category.NO_COLOR ? FunctionColors.of(function, theme) : chosen;
  }

  /** The user's name for the function, or else its own. */
  public String functionName(String function) {
    String label = functions.of(function).label();
    return label.isEmpty() ? function : label;
  }

  /** What the user has changed of sampled functions. */
  public FunctionChoices functions() {
    return functions;
  }

  /** Whether the category is a call of MPI, or idling between such, and so no computation. */
  public static boolean isCall(Category category) {
    return category.paradigm() == Paradigm.MPI
        || category.isIdle()
        || mpiCall(category).isPresent();
  }

  /** The same by its number. */
  public boolean isCall(int category) {
    return calls.get(category);
  }

  private static BitSet calls(List<Category> categories) {
    BitSet calls = new BitSet();
    IntStream.range(0, categories.size())
        .filter(i -> isCall(categories.get(i)))
        .forEach(calls::set);
    return calls;
  }

  public boolean isHidden(int category) {
    return hidden.get(category);
  }

  /** A copy of the set of hidden categories. */
  public BitSet hidden() {
    return (BitSet) hidden.clone();
  }

  public Look withTheme(Theme other) {
    return new Look(categories, names, calls, other, choices, functions, sought, insight);
  }

  /** What the picture highlights. */
  public SearchCriteria sought() {
    return sought;
  }

  public Look seeking(SearchCriteria other) {
    return new Look(categories, names, calls, theme, choices, functions, other, insight);
  }

  /** What the picture shows of the trace's analysis. */
  public Insight insight() {
    return insight;
  }

  public Look showing(Insight other) {
    return new Look(categories, names, calls, theme, choices, functions, sought, other);
  }

  /** The look with one change made to every category and every function. */
  public Look withAll(UnaryOperator<Choice> change) {
    return with(i -> change.apply(choice(i))).with(functions.withAll(change));
  }

  public Look with(FunctionChoices other) {
    return new Look(categories, names, calls, theme, choices, other, sought, insight);
  }

  /** The look with a new choice for every category. */
  public Look with(IntFunction<Choice> choice) {
    return new Look(
        categories,
        names,
        calls,
        theme,
        IntStream.range(0, colors.length).mapToObj(choice).toList(),
        functions,
        sought,
        insight);
  }

  /** The look with one change made to each of these categories. */
  public Look with(BitSet which, UnaryOperator<Choice> change) {
    return with(i -> which.get(i) ? change.apply(choice(i)) : choice(i));
  }
}
