package org.rankline.trace.analysis.findings;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.CodePlace;
import org.rankline.trace.analysis.causes.Excess;
import org.rankline.trace.analysis.code.CallSite;
import org.rankline.trace.analysis.text.Phrases;

/** Says where in the code something lies. Without stacks it says nothing. */
final class CodeWords {
  /** One place is all that needs naming from this share on. */
  private static final double ALL = 0.9;

  private static final double MOST = 0.5;
  private static final double NOTABLE = 0.1;
  private static final int MOST_NAMED = 3;

  /** A share is given with its margin from this one on. */
  private static final double UNCERTAIN = 0.1;

  private CodeWords() {}

  /** Such as ", in solve (cg.c:12)" or ", before MPI_Send at ring.c:40". */
  static String work(Excess excess) {
    Excess.Part first = excess.parts().get(0);
    if (first.share() >= ALL) {
      return place(excess, first).isEmpty() ? "" : ", " + place(excess, first) + doubt(first);
    }
    List<String> clauses = new ArrayList<>();
    for (Excess.Part part : excess.parts()) {
      String place = place(excess, part);
      if (!place.isEmpty()
          && clauses.size() < MOST_NAMED
          && (clauses.isEmpty() || part.share() >= NOTABLE)) {
        String margin = part.margin() < UNCERTAIN ? "" : " ± " + Phrases.percent(part.margin());
        clauses.add(
            Phrases.percent(part.share()) + margin + (clauses.isEmpty() ? " of it " : " ") + place);
      }
    }
    if (clauses.isEmpty()) {
      return "";
    }
    int last = clauses.size() - 1;
    CodePlace caller = excess.commonCaller();
    return (caller == null ? "" : ", in " + caller.function() + " and what it calls")
        + ", "
        + String.join(", ", clauses.subList(0, last))
        + (last == 0 ? "" : " and ")
        + clauses.get(last);
  }

  /** "More than the others in solve" needs no comma. */
  static String afterOthers(String words) {
    return words.startsWith(", in ") ? words.substring(1) : words;
  }

  private static String place(Excess excess, Excess.Part part) {
    if (part.code() != null) {
      CodePlace from = part == excess.parts().get(0) ? excess.reachedFrom() : null;
      boolean told = from == null || excess.commonCaller() != null;
      return "in " + part.code() + (told ? "" : " under " + from);
    } else if (part.idle()) {
      return "waiting for other threads";
    }
    return part.next() == null ? "" : "before " + part.next();
  }

  private static String doubt(Excess.Part part) {
    return part.code() == null || part.margin() < 2 * UNCERTAIN
        ? ""
        : ", going by %s (±%s)"
            .formatted(
                Phrases.counted(part.samples(), "sample", "samples"),
                Phrases.percent(part.margin()));
  }

  /** The same as the other, for the sites of an excess of MPI's time. */
  static String call(String name, Excess excess) {
    Map<CodePlace, Double> sites = new LinkedHashMap<>();
    excess.parts().stream()
        .filter(part -> part.line() != null)
        .forEach(part -> sites.merge(part.line(), part.share(), Double::sum));
    return call(name, sites);
  }

  /** Such as "MPI_Wait at comm.c:58", or "MPI_Wait (most of it at comm.c:58)". */
  static String call(String name, Map<CodePlace, Double> sites) {
    CodePlace dearest = dearest(sites);
    if (dearest == null) {
      return name;
    }
    double share =
        sites.get(dearest) / sites.values().stream().mapToDouble(Double::doubleValue).sum();
    return share >= ALL
        ? name + CallSite.where(dearest)
        : "%s (%s of it%s)"
            .formatted(
                name, share > MOST ? "most" : Phrases.percent(share), CallSite.where(dearest));
  }

  static @Nullable CodePlace dearest(Map<CodePlace, Double> sites) {
    return sites.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(null);
  }
}
