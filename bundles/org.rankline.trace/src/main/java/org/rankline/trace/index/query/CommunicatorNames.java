package org.rankline.trace.index.query;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.Communicator;

/**
 * What a trace's communicators are called in front of the user. No two have the same display name.
 * It is good while its {@link Query} is open, and for one thread.
 */
public final class CommunicatorNames {
  public static final String WORLD = "MPI_COMM_WORLD";
  public static final String SELF = "MPI_COMM_SELF";

  private static final int MOST_RUNS = 4;
  private static final int LEAST_WITH_A_STEP = 5;

  private final Query query;

  /** How many communicators have each name; counted when it is first needed. */
  private @Nullable Map<String, Integer> bearers;

  public CommunicatorNames(Query query) {
    this.query = query;
  }

  /**
   * Such as {@code MPI_COMM_WORLD} or {@code solver}; {@code row #5 (ranks 4-7)} if several are
   * called {@code row}; and {@code communicator 5 (ranks 4-7)} if the program gave it no name.
   */
  public String name(long number) {
    Optional<Communicator> described = query.communicator(number);
    String given = described.map(found -> oneLine(found.name())).orElse("");
    if (number == 0) {
      return given.isEmpty() ? WORLD : given;
    }
    String members = described.map(CommunicatorNames::members).orElse("");
    String which = members.isEmpty() ? "" : " (" + members + ")";
    if (given.isEmpty()) {
      return "communicator " + number + which;
    }
    if (given.equals(SELF) && described.orElseThrow().members().length == 1) {
      return SELF + which;
    }
    return isShared(given) ? given + " #" + number + which : given;
  }

  /** The name that the program gave it; empty if it gave none. The world always has one. */
  public String given(long number) {
    String given = query.communicator(number).map(found -> oneLine(found.name())).orElse("");
    return number == 0 && given.isEmpty() ? WORLD : given;
  }

  private boolean isShared(String name) {
    if (bearers == null) {
      bearers = new HashMap<>(Map.of(given(0), 1));
      for (long number : query.communicators()) {
        if (number != 0) {
          bearers.merge(given(number), 1, Integer::sum);
        }
      }
    }
    return bearers.getOrDefault(name, 0) > 1;
  }

  private static String oneLine(String name) {
    return name.isEmpty() ? name : name.replaceAll("\\p{Cntrl}", " ").strip();
  }

  /** Such as "ranks 0-3", "ranks 1, 5, ..., 61" or "rank 0 with ranks 1-2"; empty if unknown. */
  public static String members(Communicator communicator) {
    String own = ranks(communicator.members());
    String other = ranks(communicator.remote());
    return own.isEmpty() || other.isEmpty() ? own + other : own + " with " + other;
  }

  private static String ranks(int[] group) {
    int[] sorted = Arrays.stream(group).filter(process -> process >= 0).sorted().toArray();
    int count = sorted.length;
    if (count <= 1) {
      return count == 0 ? "" : "rank " + sorted[0];
    }
    int step = sorted[1] - sorted[0];
    int even = 2;
    while (even < count && sorted[even] - sorted[even - 1] == step) {
      even++;
    }
    if (even == count && step > 1 && count >= LEAST_WITH_A_STEP) {
      return "ranks " + sorted[0] + ", " + sorted[1] + ", ..., " + sorted[count - 1];
    }
    List<String> runs = new ArrayList<>();
    for (int from = 0, to = 1; from < count && runs.size() <= MOST_RUNS; from = to++) {
      while (to < count && sorted[to] == sorted[to - 1] + 1) {
        to++;
      }
      runs.add(sorted[from] + (to - from == 1 ? "" : "-" + sorted[to - 1]));
    }
    return runs.size() <= MOST_RUNS
        ? "ranks " + String.join(", ", runs)
        : String.format(
            Locale.ROOT, "%,d ranks from %d to %d", count, sorted[0], sorted[count - 1]);
  }
}
