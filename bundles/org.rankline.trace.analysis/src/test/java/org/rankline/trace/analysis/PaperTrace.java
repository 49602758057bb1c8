package org.rankline.trace.analysis;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.rankline.core.Progress;
import org.rankline.trace.Capability;
import org.rankline.trace.Category;
import org.rankline.trace.Communicator;
import org.rankline.trace.Ending;
import org.rankline.trace.InfoFormat;
import org.rankline.trace.Oddity;
import org.rankline.trace.Shape;
import org.rankline.trace.Track;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.open.Traces;
import org.rankline.trace.read.ThreadStream;
import org.rankline.trace.read.TraceFile;
import org.rankline.trace.read.TraceFormat;
import org.rankline.trace.read.TraceReader;
import org.rankline.trace.read.TraceSink;

/**
 * A trace worked out on paper, in nanoseconds, and indexed as any other. Where a method takes a
 * rank, it also takes a {@link #thread}. Short words stand for typed records: {@code request=1},
 * {@code completed=1}, {@code root=0 bytes=8}, {@code skipped=2}, {@code sendRequest=1
 * recvRequest=2}; {@code begins=1} for the request of a collective; {@code found=0 tag=7 matched=1}
 * for a probe; {@code window=5 target=0 exclusive=1} and {@code window=5 group=1,2}; {@code
 * polls=9} for a run of polls that found nothing, and {@code idle=3 work=2 untold=1} for the time
 * before a poll; {@code sources=1,2} for a collective.
 */
public final class PaperTrace {
  private static final int THREAD_SHIFT = 20;

  private interface Step {
    void play(Pen pen) throws IOException;
  }

  private final List<Step> steps = new ArrayList<>();
  private String format = "CLOG2";
  private String version = "2.44";
  private Capability[] capabilities = Capability.values();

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

  /** Declares these capabilities, and not all. */
  public PaperTrace only(Capability... declared) {
    capabilities = declared;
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
        pen -> {
          int category = pen.category(name, Shape.STATE);
          ThreadStream stream = pen.stream(rank);
          stream.enter(category, enter);
          stream.communicator(communicator);
          give(stream, communicator, info);
          stream.leave(category, leave);
        });
  }

  private static Map<String, Long> fields(String words) {
    Map<String, Long> fields = new HashMap<>();
    for (String word : words.isEmpty() ? new String[0] : words.split(" ")) {
      if (word.matches(".*=-?\\d+")) {
        fields.put(word.split("=")[0], Long.valueOf(word.split("=")[1]));
      }
    }
    return fields;
  }

  /** The numbers of a word such as {@code group=1,2}, if there is that word. */
  private static Optional<int[]> list(String words, String name) {
    return Stream.of(words.split(" "))
        .filter(word -> word.startsWith(name + "="))
        .map(word -> Pattern.compile(",").splitAsStream(word.substring(name.length() + 1)))
        .map(all -> all.filter(one -> !one.isEmpty()).mapToInt(Integer::parseInt).toArray())
        .findFirst();
  }

  private static void give(ThreadStream stream, long communicator, String words)
      throws IOException {
    Map<String, Long> fields = fields(words);
    if (fields.containsKey("skipped")) {
      stream.skipCollectives(communicator, fields.get("skipped"));
    }
    if (fields.containsKey("root") || fields.containsKey("bytes") || fields.containsKey("begins")) {
      int root = fields.getOrDefault("root", -1L).intValue();
      stream.collective(
          communicator, root, fields.getOrDefault("bytes", 8L), fields.getOrDefault("begins", 0L));
    }
    if (fields.containsKey("madeAs")) {
      stream.madeBy(words.replaceAll(".*madeBy=(\\w+).*", "$1"), fields.get("madeAs"));
    }
    list(words, "sources").ifPresent(stream::sources);
    if (Stream.of("idle", "work", "untold").anyMatch(fields::containsKey)) {
      stream.betweenPolls(
          fields.getOrDefault("idle", 0L),
          fields.getOrDefault("work", 0L),
          fields.getOrDefault("untold", 0L));
    }
    if (fields.containsKey("request")) {
      stream.post(fields.get("request"));
    }
    for (int request : list(words, "completed").orElse(new int[0])) {
      stream.complete(request);
    }
    if (fields.containsKey("found")) {
      int tag = fields.getOrDefault("tag", 0L).intValue();
      long request = fields.getOrDefault("matched", 0L);
      stream.probed(communicator, fields.get("found").intValue(), tag, 8, request);
    }
    if (fields.containsKey("polls")) {
      stream.polls(fields.get("polls"));
    }
    int target = fields.getOrDefault("target", -1L).intValue();
    if (fields.containsKey("exclusive")) {
      stream.lock(fields.get("window"), target, fields.get("exclusive") != 0);
    } else if (fields.containsKey("window")) {
      for (int peer : list(words, "group").orElse(new int[] {target})) {
        stream.oneSided(fields.get("window"), peer, 0, 0);
      }
    }
  }

  /** Writes records of a thread. */
  public interface Records {
    void write(ThreadStream stream) throws IOException;
  }

  /** Any records of a thread. */
  public PaperTrace on(int rank, Records records) {
    return add(pen -> records.write(pen.stream(rank)));
  }

  /** A call with any records in it. */
  public PaperTrace call(int rank, String name, long enter, long leave, Records records) {
    return add(
        pen -> {
          int category = pen.category(name, Shape.STATE);
          pen.stream(rank).enter(category, enter);
          records.write(pen.stream(rank));
          pen.stream(rank).leave(category, leave);
        });
  }

  /** Writes what is of the whole trace. */
  public interface Declaration {
    void write(TraceSink sink) throws IOException;
  }

  /** Anything that a reader tells the sink itself. */
  public PaperTrace declare(Declaration declaration) {
    return add(pen -> declaration.write(pen.sink));
  }

  /** Describes a communicator, by its processes in the order of their ranks in it. */
  public PaperTrace communicator(long number, int... members) {
    return intercommunicator(number, members, new int[0]);
  }

  /** The same for one of two groups. */
  public PaperTrace intercommunicator(long number, int[] members, int[] remote) {
    return declare(sink -> sink.communicator(new Communicator(number, "", members, remote)));
  }

  /** The rank's recording is paused between two times. */
  public PaperTrace pause(int rank, long from, long to) {
    return on(rank, stream -> stream.pause(from)).on(rank, stream -> stream.resume(to));
  }

  /** An MPI_Alltoall as MPE logs it, with its size in its info. */
  public PaperTrace alltoallOfMpe(int rank, long enter, long leave, int bytes) {
    Category category =
        new Category("MPI_Alltoall", Shape.STATE, 0, "", new InfoFormat("send_msg_sz/p=%d", 0));
    byte[] info = ByteBuffer.allocate(Integer.BYTES).putInt(bytes).array();
    return add(
        pen ->
            pen.sink.state(
                pen.timeline(rank),
                pen.number(category),
                enter,
                leave,
                pen.sink.withInfo(0, info, info.length)));
  }

  /** A state of a category that says more of itself. */
  public PaperTrace state(int rank, Category category, long enter, long leave) {
    return add(pen -> pen.sink.state(pen.timeline(rank), pen.number(category), enter, leave, 0));
  }

  /** Makes this thread a GPU stream. */
  public PaperTrace gpuStream(int rank) {
    Track track = new Track("CUDA", "", Track.Kind.GPU_STREAM, "");
    return add(pen -> pen.sink.describe(pen.timeline(rank), track));
  }

  /** The rank's recording stops, and counts one more call. */
  public PaperTrace stop(int rank, long time) {
    return add(
        pen -> {
          pen.stream(rank).stop(time);
          pen.stream(rank).totals(pen.category("MPI_Recv", Shape.STATE), 1, 5, 5, 5, 5);
        });
  }

  /** A rank that ran without the recorder. */
  public PaperTrace missing(int rank) {
    return add(
        pen -> {
          pen.sink.list(pen.timeline(rank));
          pen.sink.ended(rank, new Ending(Ending.Kind.NOT_RECORDED, 0));
        });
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
    Map<String, Long> fields = fields(info);
    // A communicator for each message leaves no doubt which two ends belong together.
    long communicator = steps.size();
    return add(
        pen -> {
          long sending = fields.getOrDefault("sendRequest", 0L);
          long receiving = fields.getOrDefault("recvRequest", 0L);
          pen.stream(from).send(sent, communicator, process(to), tag, bytes, sending);
          pen.stream(to).receive(received, communicator, process(from), tag, bytes, receiving);
        });
  }

  private static int process(int rank) {
    return rank & (1 << THREAD_SHIFT) - 1;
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
      return sink.timeline(process(rank), rank >> THREAD_SHIFT);
    }

    ThreadStream stream(int rank) {
      return sink.stream(timeline(rank));
    }

    int category(String name, Shape shape) {
      return number(
          shape == Shape.ARROW ? Category.MESSAGE : new Category(name, shape, Category.NO_COLOR));
    }

    int number(Category definition) {
      return categories.computeIfAbsent(
          definition,
          category -> {
            int number = sink.newCategory();
            sink.define(number, category);
            return number;
          });
    }
  }

  /** Takes any file, and plays the steps. */
  private final class Paper implements TraceFormat, TraceReader {
    @Override
    public boolean read(TraceSink sink) throws IOException {
      sink.declare(capabilities);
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
