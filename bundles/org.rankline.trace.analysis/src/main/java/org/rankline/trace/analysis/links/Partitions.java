package org.rankline.trace.analysis.links;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.store.CallRecords;

/**
 * A rank's partitioned sends that are under way. Such a message begins with its last {@code
 * MPI_Pready}, and has a communicator of its own, its channel.
 */
final class Partitions {
  private final Set<Long> ordinary = new HashSet<>();
  private final Map<Long, Long> byChannel = new Recent<>();
  private final Map<Long, Long> channels = new Recent<>();
  private boolean used;

  /** A persistent send is made on this communicator. */
  void prepare(boolean partitioned, long communicator) {
    used |= partitioned;
    if (!partitioned) {
      ordinary.add(communicator);
    }
  }

  /** This call starts a persistent send. */
  void start(Cursor call, long request, long message) {
    if (!used) {
      return;
    }
    for (CallRecords record = call.records(); record.next(); ) {
      if (record.type() == CallRecords.Type.SEND
          && record.request() == request
          && !ordinary.contains(record.communicator())) {
        byChannel.put(record.communicator(), message);
        channels.put(message, record.communicator());
      }
    }
  }

  /** The message of an {@code MPI_Pready} on this communicator, if it can be told. */
  Collection<Long> messages(long communicator) {
    if (byChannel.containsKey(communicator)) {
      return List.of(byChannel.get(communicator));
    }
    return byChannel.size() == 1 ? byChannel.values() : List.of();
  }

  void complete(long message) {
    if (used) {
      byChannel.remove(channels.remove(message));
    }
  }
}
