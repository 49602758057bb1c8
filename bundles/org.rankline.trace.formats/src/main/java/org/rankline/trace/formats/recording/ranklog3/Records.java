package org.rankline.trace.formats.recording.ranklog3;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.formats.recording.run.Clocks;
import org.rankline.trace.formats.recording.run.DamageException;

/** Steps through a thread's stream. The fields are those of the record that it has come to. */
final class Records {
  static final int ENTER = 1;
  static final int LEAVE = 2;
  static final int ON = 4;
  static final int COMPLETE = 5;
  static final int CANCELLED = 6;
  static final int FREED = 7;
  static final int COLLECTIVE = 8;
  static final int PEERS = 9;
  static final int ACCESS = 10;
  static final int SYNC = 11;
  static final int PROBING = 12;
  static final int POLLS = 13;
  static final int USER_EVENT = 14;
  static final int PAUSE = 15;
  static final int RESUME = 16;
  static final int SKIPPED = 18;
  static final int SEND = 0x40;
  static final int POST = 0x50;
  static final int RECEIVE = 0x60;
  static final int FOUND = 0x70;

  /** The types whose operands follow their length. */
  static final int FIRST_SIZED = 32;

  // The kinds of operation.
  static final int SENDING = 1;
  static final int RECEIVING = 2;
  static final int COLLECTING = 3;
  static final int PEEKING = 4;
  static final int ACCESSING = 5;
  static final int NEEDING = 6;

  static final int ANY = -1;
  static final int LAST_CALL = 0x3fff;

  private static final int ADVANCE = 3;
  private static final int HIDDEN = 17;
  private static final int SITE = 39;
  private static final int OFF_CORE = 42;
  private static final int BETWEEN = 43;
  private static final int MADE_BY = 44;
  private static final int SHORT_ENTER = 0x80;
  private static final long MOST_CALLS = 1L << 52;

  /** The operands that a message record may leave out. */
  private static final class Message {
    int communicator;
    int peer;
    int tag;
    long bytes;
  }

  int type;

  /** On the rank's own clock. */
  long time;

  /** The stream's time after the record; later than {@link #time} only for polls. */
  long end;

  /** Whether its call began while the recording was paused. */
  boolean hidden;

  int call;
  int communicator;
  int peer;
  int tag;
  long bytes;
  long request;
  long count;

  /** The kind of operation or of lock, or the user's event. */
  int kind;

  byte[] info = {};
  List<Operands.Run> peers = List.of();

  /** The context of the latest call or run of polls, or 0. */
  int site;

  /** Of a call or a run of polls. */
  OffCore offCore = OffCore.NONE;

  /** Of a persistent collective: the call that made it, or else 0, and as which of its kind. */
  int madeBy;

  long madeAs;

  PollRun run = new PollRun(0, 0, List.of(), PollRun.Between.spun(0));

  private PollRun.@Nullable Between between;
  private final Operands sized = new Operands();
  private final Pieces pieces;
  private final Operands in = new Operands();
  private final Message[] latest = {new Message(), new Message(), new Message(), new Message()};
  private long latestRequest;

  Records(Pieces pieces) {
    this.pieces = pieces;
  }

  /** Moves to the next record, if there is one. */
  boolean next() throws IOException {
    hidden = false;
    offCore = OffCore.NONE;
    madeBy = 0;
    time = end;
    while (in.hasMore() || pieces.next(in)) {
      type = in.type();
      if (type >= SHORT_ENTER) {
        call = type - SHORT_ENTER;
        type = ENTER;
        advance();
      } else if (type >= SEND) {
        message();
      } else if (type == LEAVE) {
        advance();
      } else if (type == ADVANCE) {
        advance();
        continue;
      } else if (type == HIDDEN) {
        hidden = true;
        continue;
      } else if (type >= FIRST_SIZED) {
        sized();
        continue;
      } else {
        other();
      }
      return true;
    }
    return false;
  }

  DamageException damage(String cause) {
    return in.damage(cause);
  }

  private void advance() throws DamageException {
    end += in.upTo(Clocks.LATEST - end);
    time = end;
  }

  /** These speak of the record that follows. */
  private void sized() throws DamageException {
    in.cut(sized);
    if (type == SITE) {
      site = sized.count();
    } else if (type == OFF_CORE) {
      offCore = new OffCore(length(sized), length(sized), length(sized), length(sized));
    } else if (type == MADE_BY) {
      madeBy = (int) sized.upTo(LAST_CALL);
      madeAs = sized.upTo(MOST_CALLS);
    } else if (type == BETWEEN) {
      long idle = length(sized);
      long work = length(sized);
      length(sized);
      between = new PollRun.Between(idle, work, length(sized), length(sized));
    }
  }

  private static long length(Operands from) throws DamageException {
    return from.upTo(Clocks.LATEST);
  }

  private void message() throws DamageException {
    Message message = latest[type >> 4 & 3];
    request();
    if ((type & 1) != 0) {
      message.communicator = in.count();
    }
    if ((type & 2) != 0) {
      message.peer = in.integer();
    }
    if ((type & 4) != 0) {
      message.tag = in.integer();
    }
    if ((type & 8) != 0) {
      message.bytes = in.signed();
    }
    type &= 0xf0;
    communicator = message.communicator;
    peer = message.peer;
    tag = message.tag;
    bytes = message.bytes;
  }

  private void request() throws DamageException {
    long coded = in.unsigned();
    request = 0;
    if (coded != 0) {
      latestRequest += Operands.unzigzag(coded - 1);
      request = latestRequest;
      if (request <= 0 || request > MOST_CALLS) {
        throw in.damage("a request is out of range");
      }
    }
  }

  private void other() throws DamageException {
    switch (type) {
      case ENTER -> {
        call = (int) in.upTo(LAST_CALL);
        advance();
      }
      case ON -> communicator = in.count();
      case COMPLETE, CANCELLED, FREED -> request();
      case COLLECTIVE, ACCESS -> {
        address();
        bytes = in.signed();
        request();
      }
      case PEERS -> peers = in.runs();
      case SYNC -> {
        address();
        kind = in.count();
      }
      case PROBING -> {
        address();
        tag = in.integer();
      }
      case POLLS -> polls();
      case USER_EVENT -> {
        advance();
        kind = in.integer();
        communicator = in.count();
        info = in.bytes();
      }
      case PAUSE, RESUME -> advance();
      case SKIPPED -> {
        kind = in.count();
        address();
        tag = in.integer();
        count = in.upTo(MOST_CALLS);
      }
      default -> throw in.damage("a record is of the unknown type " + type);
    }
  }

  private void address() throws DamageException {
    communicator = in.count();
    peer = in.integer();
  }

  private void polls() throws DamageException {
    advance();
    end += in.upTo(Clocks.LATEST - end);
    long spun = length(in);
    in.unsigned();
    List<Total> calls = new ArrayList<>(1);
    for (int left = in.count(); left > 0; left--) {
      int polled = (int) in.upTo(LAST_CALL);
      long times = in.upTo(MOST_CALLS);
      long total = length(in);
      long shortest = times == 1 ? total : length(in);
      long longest = times == 1 ? total : shortest + length(in);
      if (times > 0) {
        calls.add(new Total(polled, times, total, total, shortest, longest));
      }
    }
    if (calls.isEmpty()) {
      throw in.damage("a run of polls has none");
    }
    run = new PollRun(time, end, calls, between == null ? PollRun.Between.spun(spun) : between);
    between = null;
  }
}
