package org.rankline.trace.export.clog2;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.rankline.trace.Communicator;
import org.rankline.trace.export.clog2.Blocks.Member;
import org.rankline.trace.export.records.Communicators;
import org.rankline.trace.export.records.Communicators.Comm;
import org.rankline.trace.export.records.Group;
import org.rankline.trace.formats.clog2.RecorderNotes;
import org.rankline.trace.index.store.PackedBytes;
import org.rankline.trace.index.store.RunValues;

/**
 * Numbers and announces communicators as MPE does: 0 has all processes, then comes each one's
 * MPI_COMM_SELF, and each group of an intercommunicator has a number of its own.
 */
final class Members {
  // Kinds of announcement.
  private static final int WORLD = 0;
  private static final int SELF = 1;
  private static final int INTRA = 100;

  private final Communicators communicators;
  private final Blocks out;

  /** By id: the number of the first group, which that of the second follows. */
  private final List<Integer> numbers = new ArrayList<>();

  private int next;

  Members(Communicators communicators, Blocks out) throws IOException {
    this.communicators = communicators;
    this.out = out;
    int size = communicators.everyone().size();
    for (int process = 0; process < size; process++) {
      out.announce(WORLD, new Member(0, process), process);
      out.announce(SELF, new Member(1 + process, 0), process);
    }
    next = 1 + size;
    announceNew();
  }

  /** The process in this communicator or, if it is no member, in the world. */
  Member of(Comm comm, int process) throws IOException {
    announceNew();
    Group group = comm.local(process);
    int rank = group.rank(process);
    return rank < 0
        ? new Member(0, process)
        : new Member(numbers.get(comm.id()) + (group == comm.first() ? 0 : 1), rank);
  }

  private void announceNew() throws IOException {
    while (numbers.size() < communicators.all().size()) {
      Comm comm = communicators.all().get(numbers.size());
      if (comm.id() == 0 && comm.first() == communicators.everyone()) {
        numbers.add(0);
      } else if (comm.name().equals("MPI_COMM_SELF") && comm.first().size() == 1) {
        numbers.add(1 + comm.first().process(0));
      } else {
        numbers.add(next);
        announce(comm.first());
        if (comm.isInter()) {
          announce(comm.second());
        }
      }
      describe(comm);
    }
  }

  private void describe(Comm comm) throws IOException {
    int first = numbers.get(comm.id());
    PackedBytes note = new PackedBytes().add(communicators.number(comm));
    note.add(first).add(comm.isInter() ? first + 1 : first);
    Optional<Communicator> described = communicators.description(comm);
    note.add(described.isPresent() ? 1 : 0);
    described.ifPresent(communicator -> RunValues.add(note, communicator));
    out.packed(RecorderNotes.COMMUNICATOR, note);
  }

  private void announce(Group group) throws IOException {
    for (int rank = 0; rank < group.size(); rank++) {
      out.announce(INTRA, new Member(next, rank), group.process(rank));
    }
    next++;
  }
}
