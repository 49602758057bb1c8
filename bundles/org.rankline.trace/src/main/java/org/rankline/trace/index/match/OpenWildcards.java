package org.rankline.trace.index.match;

import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.read.ThreadStream;

/**
 * Decides which messages went to receives with a wildcard whose completion is not in the trace.
 * Such a receive comes before all that were posted later, so it shifts their pairs. It can only
 * have taken a message of an envelope that has more sends than receives. If there is one such
 * envelope, that is it; if there are several, later receives of those get no arrow, and a warning
 * says why.
 */
final class OpenWildcards {
  private static final int MOST_ENVELOPES = 500_000;

  /** A sender and tag may be {@link ThreadStream#ANY}. */
  private record Envelope(int receiver, long communicator, int sender, int tag) {
    static Envelope of(MessageEnd end) {
      return new Envelope(end.receiver(), end.communicator, end.sender(), end.tag);
    }

    /** The wildcards that it would match. */
    List<Envelope> wildcards() {
      return List.of(
          new Envelope(receiver, communicator, ThreadStream.ANY, tag),
          new Envelope(receiver, communicator, sender, ThreadStream.ANY),
          new Envelope(receiver, communicator, ThreadStream.ANY, ThreadStream.ANY));
    }
  }

  private final MessageMatcher.Output output;
  private final Set<Integer> receivers = new HashSet<>();

  /** Sends less receives, where that is not 0. */
  private final Map<Envelope, Long> surplus = new HashMap<>();

  /** For each wildcard, the envelopes with a surplus that match it. */
  private @Nullable Map<Envelope, Set<Envelope>> candidates;

  private final Set<Envelope> undecided = new HashSet<>();
  private boolean overflowed;
  private long unpaired;

  OpenWildcards(MessageMatcher.Output output) {
    this.output = output;
  }

  /** Notes that this process has such a receive. */
  void add(int process) {
    receivers.add(process);
  }

  boolean exist() {
    return !receivers.isEmpty();
  }

  /** Takes every end, before any is settled. */
  void count(MessageEnd end) {
    if (end.kind != MessageEnd.Kind.WILDCARD && !overflowed && receivers.contains(end.receiver())) {
      long count = end.isRecorded() ? 1 : end.bytes;
      surplus.merge(
          Envelope.of(end), end.isSend() ? count : -count, (a, b) -> a + b == 0 ? null : a + b);
      overflowed = surplus.size() > MOST_ENVELOPES;
    }
  }

  /** Takes every end again, may change it, and returns whether it is to be matched. */
  boolean settle(MessageEnd end) throws IOException {
    if (end.kind == MessageEnd.Kind.WILDCARD) {
      return decide(end);
    }
    if (!undecided.isEmpty() && !end.isSend() && end.isRecorded() && isDoubtful(Envelope.of(end))) {
      unpaired++;
      output.unmatched(end, false);
      end.unrecorded(1).kind = MessageEnd.Kind.POSTED;
    }
    return true;
  }

  private boolean isDoubtful(Envelope envelope) {
    return (overflowed || surplus.getOrDefault(envelope, 0L) > 0)
        && envelope.wildcards().stream().anyMatch(undecided::contains);
  }

  private boolean decide(MessageEnd wildcard) {
    Set<Envelope> possible = candidates().getOrDefault(Envelope.of(wildcard), Set.of());
    if (overflowed || possible.size() != 1) {
      undecided.add(Envelope.of(wildcard));
      return false;
    }
    Envelope taken = possible.iterator().next();
    if (surplus.merge(taken, -1L, Long::sum) == 0) {
      taken
          .wildcards()
          .forEach(each -> Objects.requireNonNull(candidates().get(each)).remove(taken));
    }
    wildcard.kind = MessageEnd.Kind.POSTED;
    wildcard.peer = taken.sender();
    wildcard.tag = taken.tag();
    return true;
  }

  private Map<Envelope, Set<Envelope>> candidates() {
    if (candidates == null) {
      candidates = new HashMap<>();
      for (Map.Entry<Envelope, Long> entry : surplus.entrySet()) {
        if (entry.getValue() > 0 && !overflowed) {
          for (Envelope wildcard : entry.getKey().wildcards()) {
            candidates.computeIfAbsent(wildcard, key -> new HashSet<>(2)).add(entry.getKey());
          }
        }
      }
    }
    return candidates;
  }

  void report() {
    if (unpaired > 0) {
      output.warn(
          String.format(
              Locale.ROOT,
              "receives left without an arrow: %,d; an earlier receive with a wildcard never"
                  + " completed, and the trace does not tell which message it took",
              unpaired));
    }
  }
}
