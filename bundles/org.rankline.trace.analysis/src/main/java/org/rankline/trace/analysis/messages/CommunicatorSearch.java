package org.rankline.trace.analysis.messages;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.rankline.core.Progress;
import org.rankline.trace.Capability;
import org.rankline.trace.index.query.CommunicatorNames;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.NamedCommunicator;

/**
 * The communicator that a user means by some text.
 *
 * @param problem why there is none, as a clause; empty if there is one
 */
public record CommunicatorSearch(Optional<NamedCommunicator> found, String problem) {
  private static final int MOST_SHOWN = 6;

  /** Takes the program's name for it, the name that is shown, or its number, with or without #. */
  public static CommunicatorSearch of(Query query, String text, Progress progress) {
    if (!CommunicatorTraffic.isTold(query.overview())) {
      return failure("the file does not say which communicator a message used");
    }
    String wanted = text.strip();
    CommunicatorNames names = new CommunicatorNames(query);
    long[] named =
        described(query)
            .filter(number -> !wanted.isEmpty() && names.given(number).equals(wanted))
            .toArray();
    if (named.length == 1) {
      return success(named[0], names);
    }
    if (named.length > 1) {
      List<String> some = Arrays.stream(named).limit(MOST_SHOWN).mapToObj(names::name).toList();
      return failure(
          "several communicators are named '%s'; give the number of one: %s"
              .formatted(wanted, list(some, named.length)));
    }
    Optional<CommunicatorSearch> known =
        described(query)
            .filter(number -> means(wanted, number, names))
            .mapToObj(number -> success(number, names))
            .findFirst();
    return known.orElseGet(() -> amongTheUsed(query, wanted, names, progress));
  }

  /** A file need not describe each communicator that it uses. */
  private static CommunicatorSearch amongTheUsed(
      Query query, String wanted, CommunicatorNames names, Progress progress) {
    CommunicatorTraffic used = CommunicatorTraffic.of(query, MessageScope.WHOLE, progress);
    List<String> others = new ArrayList<>();
    for (CommunicatorTraffic.Use use : used.busiest()) {
      if (means(wanted, use.communicator().number(), names)) {
        return success(use.communicator().number(), names);
      }
      others.add(use.communicator().name());
    }
    return failure(
        "no communicator has the name or number '%s'%s"
            .formatted(
                wanted,
                others.isEmpty() ? "" : "; the program used " + list(others, used.count())));
  }

  private static boolean means(String wanted, long number, CommunicatorNames names) {
    return wanted.equals("" + number)
        || wanted.equals("#" + number)
        || wanted.equals("communicator " + number)
        || number == 0 && wanted.equals(CommunicatorNames.WORLD)
        || wanted.endsWith(")") && wanted.equals(names.name(number));
  }

  /** The world, and those that the program named; none if the trace has no communicators. */
  public static List<NamedCommunicator> named(Query query) {
    if (!query.overview().has(Capability.COMMUNICATORS)) {
      return List.of();
    }
    CommunicatorNames names = new CommunicatorNames(query);
    // A recording describes a window's group as a communicator of the window's name.
    Set<Long> windows =
        query.windows().stream()
            .filter(window -> window.name().equals(names.given(window.communicator())))
            .map(window -> window.communicator())
            .collect(Collectors.toSet());
    return described(query)
        .filter(number -> !Set.of("", CommunicatorNames.SELF).contains(names.given(number)))
        .filter(number -> !windows.contains(number))
        .mapToObj(number -> new NamedCommunicator(number, names.name(number)))
        .toList();
  }

  private static LongStream described(Query query) {
    return LongStream.concat(
        LongStream.of(0), Arrays.stream(query.communicators()).filter(number -> number != 0));
  }

  private static String list(List<String> names, int count) {
    return names.stream().limit(MOST_SHOWN).collect(Collectors.joining("; "))
        + (count > MOST_SHOWN ? "; and " + (count - MOST_SHOWN) + " more" : "");
  }

  private static CommunicatorSearch success(long number, CommunicatorNames names) {
    return new CommunicatorSearch(
        Optional.of(new NamedCommunicator(number, names.name(number))), "");
  }

  private static CommunicatorSearch failure(String problem) {
    return new CommunicatorSearch(Optional.empty(), problem);
  }
}
