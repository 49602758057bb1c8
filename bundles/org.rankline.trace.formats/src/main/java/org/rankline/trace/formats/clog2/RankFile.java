package org.rankline.trace.formats.clog2;

import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.rankline.trace.formats.common.Faults;
import org.rankline.trace.model.Limits;
import org.rankline.trace.read.Piece;
import org.rankline.trace.read.TraceFile;

/**
 * The temporary file of one rank, with what merging would have done to it: its times are shifted,
 * and its private communicator numbers become the run's, by the communicators' unique ids.
 */
final class RankFile {
  private static final int WORLD = 0;
  private static final int MADE_WORLD = 0;
  private static final int FREED = 10;
  private static final int MADE_INTERCOMMUNICATOR = 1000;

  // An intercommunicator's groups take the two numbers after its own.
  private static final int LOCAL_GROUP = 1;
  private static final int REMOTE_GROUP = 2;

  final Records records;
  final Faults faults = new Faults();
  int type;
  int owner = Piece.NO_PROCESS;
  double shift;

  /** The shifted time of the record, by which the files are merged. */
  double time;

  /** The run's numbers, by unique id; shared by its files. Null if this file is read alone. */
  private final Map<String, Integer> ids;

  private final Map<Integer, Integer> numbers = new HashMap<>();
  private final Set<Integer> intercommunicators = new HashSet<>();

  RankFile(Records records, Map<String, Integer> ids) throws IOException {
    this.records = records;
    this.ids = ids;
    if (next()) {
      owner = records.rank();
    }
  }

  /** The rank and run of a file that begins so. All ranks know the world by the same unique id. */
  static Piece identify(TraceFile head, Preamble preamble) throws IOException {
    Consumer<String> silent = warning -> {};
    RankFile file = new RankFile(new Records(head, preamble, 1, bytes -> true, silent), null);
    for (; file.type != Records.END_OF_LOG; file.next()) {
      if (file.type == Records.COMMUNICATOR && file.records.integer(0) == MADE_WORLD) {
        return new Piece(file.uniqueId(), file.owner);
      }
    }
    return new Piece("", file.owner);
  }

  /** Moves to the next record, if there is one. */
  boolean next() throws IOException {
    type = records.next();
    if (type == Records.END_OF_LOG) {
      return false;
    }
    if (type == Records.TIME_SHIFT) {
      shift = records.real(0);
    }
    double shifted = records.time() + shift;
    time = Double.isFinite(shifted) ? shifted : time;
    return true;
  }

  /** Takes note of a communicator record, and returns the run's number for the communicator. */
  int announce() {
    int kind = records.integer(0);
    int own = records.integer(4);
    if (ids == null || own <= WORLD) {
      return own;
    }
    if (kind == MADE_INTERCOMMUNICATOR) {
      intercommunicators.add(own);
    }
    if (kind != FREED) {
      numbers.put(own, numberOf(uniqueId()));
    }
    return translate(own);
  }

  /** The run's number for the communicator in which the record's writer has its rank. */
  int communicator() {
    return side(LOCAL_GROUP);
  }

  /** The same for the peer of a message, which a temporary file leaves unsaid. */
  int peerCommunicator() {
    return side(REMOTE_GROUP);
  }

  private int side(int group) {
    int own = records.communicator();
    return translate(own > WORLD && intercommunicators.contains(own) ? own + group : own);
  }

  private int translate(int own) {
    if (ids == null || own <= WORLD) {
      return own;
    }
    return numbers.computeIfAbsent(own, unannounced -> numberOf(owner + " " + own));
  }

  private int numberOf(String id) {
    int number = ids.computeIfAbsent(id, unknown -> ids.size() + 1);
    if (number > Limits.COMMUNICATORS) {
      throw new Limits.Exceeded(Limits.COMMUNICATORS, "communicators");
    }
    return number;
  }

  /** A random number, a time and a host. */
  private String uniqueId() {
    return records.integer(16) + " " + records.real(20) + " " + records.text(28, 20);
  }
}
