package org.rankline.trace.analysis;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.rankline.core.Progress;
import org.rankline.trace.Category;
import org.rankline.trace.InfoFormat;
import org.rankline.trace.Oddity;
import org.rankline.trace.Shape;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.open.Traces;
import org.rankline.trace.read.TraceFile;
import org.rankline.trace.read.TraceFormat;
import org.rankline.trace.read.TraceReader;
import org.rankline.trace.read.TraceSink;

/**
 * A trace worked out on paper, in nanoseconds, and indexed as any other. Where a method takes a
 * rank, it also takes a {@link #thread}. Info texts are in the recorder's words: {@code request=1},
 * {@code completed=1,2}, {@code root=0 bytes=8}, {@code sendRequest=1 recvRequest=2}.
 */
public final class PaperTrace {
  private static final int THREAD_SHIFT = 20;

  private interface Step {
    void play(Pen pen) throws IOException;
  }

  private final List<Step> steps = new ArrayList<>();
  private String format = "CLOG2";
  private String version = "2.44";

  /** A thread of a rank; thread 0 is the rank itself. */
  public static int thread(int rank, int thread) {
    return thread << THREAD_SHIFT | rank;
  }

  /** Poses as another format than CLOG2 2.44. */
  public PaperTrace format(String name, String newVersion) {
    format = name;
    version = newVersion;
    return this;
  }

  /** A call on the world communicator, or a region. Of equal ones, the later encloses. */
  public PaperTrace state(int rank, String name, long enter, long leave) {
    return state(rank, name, enter, leave, 0, "");
  }

  /** A call with an info text. */
  public PaperTrace state(int rank, String name, long enter, long leave, String info) {
    return state(rank, name, enter, leave, 0, info);
  }

  /** A call on a communicator; the world is 0. */
  public PaperTrace state(
      int rank, String name, long enter, long leave, long communicator, String info) {
    return add(
        pen ->
            pen.sink.state(
                pen.timeline(rank),
                pen.category(name, Shape.STATE),
                enter,
                leave,
                pen.value(communicator, info)));
  }

  /** A collective of the world, which rank r enters at {@code enters[r]} and all leave at once. */
  public PaperTrace collective(String name, String info, long leave, long... enters) {
    for (int rank = 0; rank < enters.length; rank++) {
      state(rank, name, enters[rank], leave, info);
    }
    return this;
  }

  /** An event, such as MPE's {@code MPE_Comm_init}. */
  public PaperTrace event(int rank, String name, long time) {
    return add(pen -> pen.sink.event(pen.timeline(rank), pen.category(name, Shape.EVENT), time, 0));
  }

  /** Each of so many ranks leaves Init at one time and enters Finalize at another. */
  public PaperTrace run(int ranks, long from, long to) {
    for (int rank = 0; rank < ranks; rank++) {
      event(rank, "MPE_Comm_init", from).event(rank, "MPE_Comm_finalize", to);
    }
    return this;
  }

  /** An arrow of 8 bytes with tag 0, without the calls at its ends. */
  public PaperTrace message(int from, long sent, int to, long received) {
    return message(from, sent, to, received, 0, 8, "");
  }

  /** An arrow, without the calls at its ends. */
  public PaperTrace message(
      int from, long sent, int to, long received, int tag, long bytes, String info) {
    return add(
        pen ->
            pen.sink.arrow(
                pen.timeline(from),
                sent,
                pen.timeline(to),
                received,
                pen.category("message", Shape.ARROW),
                tag,
                pen.value(bytes, info)));
  }

  /** An MPI_Send, an MPI_Recv, and the arrow from the entry of one to the exit of the other. */
  public PaperTrace transfer(
      int from, long sendEnter, long sendLeave, int to, long receiveEnter, long receiveLeave) {
    return state(from, "MPI_Send", sendEnter, sendLeave)
        .state(to, "MPI_Recv", receiveEnter, receiveLeave)
        .message(from, sendEnter, to, receiveLeave);
  }

  /** Half of a message, whose other half is missing. */
  public PaperTrace unmatched(Oddity kind, int rank, long time, int peer, long bytes) {
    return add(
        pen ->
            pen.sink.loose(
                kind,
                pen.timeline(rank),
                pen.category("message", Shape.ARROW),
                time,
                peer,
                0,
                bytes));
  }

  /** A call that never returned. */
  public PaperTrace unfinished(int rank, String name, long enter) {
    return add(
        pen ->
            pen.sink.loose(
                Oddity.UNFINISHED_STATE,
                pen.timeline(rank),
                pen.category(name, Shape.STATE),
                enter,
                0,
                0,
                0));
  }

  /** Indexes it, with all files in a new folder inside this one. */
  public Trace open(Path folder) throws IOException {
    Path home = Files.createTempDirectory(folder, "paper");
    Path file = Files.writeString(home.resolve("paper.trace"), "on paper");
    return new Traces(List.of(new Paper()), home.resolve("cache"), Long.MAX_VALUE)
        .open(file, Progress.NONE);
  }

  private PaperTrace add(Step step) {
    steps.add(step);
    return this;
  }

  /** Numbers what the steps name. */
  private static final class Pen {
    private final TraceSink sink;
    private final Map<Category, Integer> categories = new HashMap<>();

    Pen(TraceSink sink) {
      this.sink = sink;
    }

    int timeline(int rank) {
      return sink.timeline(rank & (1 << THREAD_SHIFT) - 1, rank >> THREAD_SHIFT);
    }

    int category(String name, Shape shape) {
      return categories.computeIfAbsent(
          new Category(name, shape, Category.NO_COLOR, "", new InfoFormat("%s")),
          category -> {
            int number = sink.newCategory();
            sink.define(number, category);
            return number;
          });
    }

    long value(long number, String info) throws IOException {
      byte[] text = info.getBytes(StandardCharsets.UTF_8);
      ByteBuffer bytes = ByteBuffer.allocate(Short.BYTES + text.length);
      bytes.putShort((short) text.length).put(text);
      return info.isEmpty() ? number : sink.withInfo(number, bytes.array(), bytes.capacity());
    }
  }

  /** Takes any file, and plays the steps. */
  private final class Paper implements TraceFormat, TraceReader {
    @Override
    public boolean read(TraceSink sink) throws IOException {
      Pen pen = new Pen(sink);
      for (Step step : steps) {
        step.play(pen);
      }
      return true;
    }

    @Override
    public String version() {
      return version;
    }

    @Override
    public TraceReader open(TraceFile file) {
      return this;
    }

    @Override
    public String name() {
      return format;
    }

    @Override
    public boolean recognizes(ByteBuffer head) {
      return true;
    }
  }
}
