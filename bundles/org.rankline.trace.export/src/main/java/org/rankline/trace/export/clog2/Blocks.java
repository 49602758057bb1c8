package org.rankline.trace.export.clog2;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.rankline.trace.Track;
import org.rankline.trace.formats.clog2.RecorderNotes;
import org.rankline.trace.index.store.PackedBytes;

/** The bytes of a merged CLOG2 2.44 file. Records have the time and thread that were last set. */
final class Blocks {
  /** A process's place in a communicator, by CLOG2's numbers. */
  record Member(int communicator, int rank) {}

  static final Member FIRST = new Member(0, 0);

  // Widths of the fields. A text ends with a NUL.
  static final int INFO_BYTES = 32;
  static final int NAME_BYTES = 32;
  static final int FORMAT_BYTES = 40;
  private static final int COLOR_BYTES = 24;

  // Types of record.
  private static final int END_OF_LOG = 0;
  private static final int END_OF_BLOCK = 1;
  private static final int STATE_DEFINITION = 2;
  private static final int EVENT_DEFINITION = 3;
  private static final int CONSTANT = 4;
  private static final int BARE_EVENT = 5;
  private static final int INFO_EVENT = 6;
  private static final int MESSAGE = 7;
  private static final int COLLECTIVE = 8;
  private static final int COMMUNICATOR = 9;

  private static final int SEND = -101;
  private static final int RECEIVE = -102;
  private static final int IS_CONSTANT = -201;
  private static final int PREAMBLE_BYTES = 1024;
  private static final int BLOCK_BYTES = 1 << 16;
  private static final int HEADER_BYTES = 24;
  private static final double END_TIME = 1e8;

  /** Each title and value ends with a NUL, here a bar. The spelling and the blanks are MPE's. */
  private static final String PREAMBLE =
      "CLOG-02.44|is_big_endian=|TRUE |is_finalzed=|TRUE |block_size=|%s|num_buffered_blocks=|128|"
          + "max_comm_world_size=|%s|max_thread_count=|%s|known_eventID_start=|0|"
          + "user_eventID_start=|600|known_solo_eventID_start=|-10|user_solo_eventID_start=|5000|"
          + "known_stateID_count=|0|user_stateID_count=|0|known_solo_eventID_count=|0|"
          + "user_solo_eventID_count=|0|commtable_fptr=|0|1073741824|0|";

  private final OutputStream out;
  private final ByteBuffer block = ByteBuffer.allocate(BLOCK_BYTES);
  private int following;
  private int states;
  private double seconds;
  private int thread;
  private int site;

  Blocks(OutputStream out, int ranks, int threads) throws IOException {
    this.out = out;
    String preamble = PREAMBLE.formatted(BLOCK_BYTES, ranks, threads).replace('|', '\0');
    out.write(Arrays.copyOf(preamble.getBytes(StandardCharsets.US_ASCII), PREAMBLE_BYTES));
  }

  void at(long nanos) {
    seconds = nanos / 1e9;
  }

  void on(int thread) {
    this.thread = thread;
  }

  /** Gives the next event a site, which takes the place of its padding. */
  void from(int context) {
    site = context;
  }

  void constant(String name, int value) throws IOException {
    begin(CONSTANT, 40, FIRST).putInt(IS_CONSTANT).putInt(value);
    text(name, NAME_BYTES);
  }

  /** The event after {@code start} ends the state. */
  void defineState(int start, String name, String color, String format) throws IOException {
    begin(STATE_DEFINITION, 112, FIRST).putInt(states++).putInt(start).putInt(start + 1).putInt(0);
    texts(name, color, format);
  }

  void defineEvent(int event, String name, String color, String format) throws IOException {
    begin(EVENT_DEFINITION, 104, FIRST).putInt(event).putInt(0);
    texts(name, color, format);
  }

  /** Says which process a member is. */
  void announce(int kind, Member member, int process) throws IOException {
    begin(COMMUNICATOR, 48, new Member(0, process))
        .putInt(kind)
        .putInt(member.communicator)
        .putInt(member.rank)
        .putInt(process)
        .putInt(member.communicator);
  }

  /** An event, with up to {@link #INFO_BYTES} of info. */
  void event(Member member, int event, byte[] info) throws IOException {
    if (info.length == 0) {
      begin(BARE_EVENT, 8, member).putInt(event).putInt(site);
    } else {
      begin(INFO_EVENT, 40, member).putInt(event).putInt(site).put(info);
    }
    site = 0;
  }

  void message(Member member, boolean send, Member peer, int tag, long bytes, long request)
      throws IOException {
    if (request != 0 || bytes > Integer.MAX_VALUE) {
      note(member, RecorderNotes.TRANSFER).putInt((int) request).putLong(bytes);
    }
    begin(MESSAGE, 24, member)
        .putInt(send ? SEND : RECEIVE)
        .putInt(peer.communicator)
        .putInt(peer.rank)
        .putInt(tag)
        .putInt(clamp(bytes));
  }

  /** The root, or -1, and the size of the collective whose event comes next. */
  void collective(Member member, int event, int root, long bytes, long request) throws IOException {
    if (request != 0 || bytes > Integer.MAX_VALUE) {
      note(member, RecorderNotes.TRANSFER).putInt((int) request).putLong(Math.max(0, bytes));
    }
    begin(COLLECTIVE, 16, member).putInt(event).putInt(root).putInt(clamp(bytes));
  }

  /** Text for the info of the event that comes next. */
  void words(Member member, String words) throws IOException {
    byte[] bytes = words.getBytes(StandardCharsets.UTF_8);
    for (int at = 0; at < bytes.length; at += RecorderNotes.TEXT_BYTES) {
      note(member, RecorderNotes.TEXT)
          .put(bytes, at, Math.min(RecorderNotes.TEXT_BYTES, bytes.length - at));
    }
  }

  /** Says that the thread is a track of another kind. */
  void track(int process, Track track) throws IOException {
    int kind =
        track.kind() == Track.Kind.COUNTER ? RecorderNotes.COUNTER : RecorderNotes.GPU_STREAM;
    note(new Member(0, process), RecorderNotes.TRACK).putInt(kind);
    text(track.name(), RecorderNotes.TRACK_NAME_BYTES);
  }

  /** A packed note that is about no thread. */
  void packed(int kind, PackedBytes bytes) throws IOException {
    packed(FIRST, kind, bytes);
  }

  void packed(Member member, int kind, PackedBytes bytes) throws IOException {
    for (int at = 0; at < bytes.length(); at += RecorderNotes.PACKED_BYTES) {
      int length = Math.min(RecorderNotes.PACKED_BYTES, bytes.length() - at);
      note(member, at + length < bytes.length() ? RecorderNotes.MORE : kind)
          .put((byte) length)
          .put(bytes.array(), at, length);
    }
  }

  /** Begins a note, for the caller to fill. */
  ByteBuffer note(Member member, int kind) throws IOException {
    return begin(INFO_EVENT, 40, member).putInt(RecorderNotes.EVENT).putInt(0).putInt(kind);
  }

  void finish() throws IOException {
    seconds = END_TIME;
    thread = 0;
    header(END_OF_LOG, FIRST);
    out.write(block.array());
  }

  private static int clamp(long bytes) {
    return (int) Math.max(0, Math.min(bytes, Integer.MAX_VALUE));
  }

  /** Begins a record; what the caller leaves of its body is zero. */
  private ByteBuffer begin(int type, int bodyBytes, Member member) throws IOException {
    if (following + bodyBytes + 2 * HEADER_BYTES > BLOCK_BYTES) {
      header(END_OF_BLOCK, member);
      out.write(block.array());
      Arrays.fill(block.array(), (byte) 0);
      following = 0;
    }
    header(type, member);
    following += HEADER_BYTES + bodyBytes;
    return block;
  }

  private void header(int type, Member member) {
    block.position(following);
    block
        .putDouble(seconds)
        .putInt(member.communicator)
        .putInt(member.rank)
        .putInt(thread)
        .putInt(type);
  }

  private void texts(String name, String color, String format) {
    text(color, COLOR_BYTES);
    text(name, NAME_BYTES);
    text(format, FORMAT_BYTES);
  }

  /** As many whole characters as leave room for the NUL. */
  private void text(String text, int width) {
    StandardCharsets.UTF_8
        .newEncoder()
        .onMalformedInput(CodingErrorAction.REPLACE)
        .encode(CharBuffer.wrap(text), block.slice(block.position(), width - 1), true);
    block.position(block.position() + width);
  }
}
