package org.rankline.trace.index.input;

import java.io.IOException;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.rankline.trace.Oddity;
import org.rankline.trace.Shape;
import org.rankline.trace.read.ThreadStream;

/** Holds an added reader to the contract of a {@link ThreadStream}. */
final class CheckedStream implements ThreadStream {
  private final ThreadStream stream;
  private final CheckedSink sink;
  private final BooleanSupplier usable;

  /** {@code usable} says whether the calling thread may use the stream now. */
  CheckedStream(ThreadStream stream, CheckedSink sink, BooleanSupplier usable) {
    this.stream = stream;
    this.sink = sink;
    this.usable = usable;
  }

  @Override
  public void enter(int category, long time) throws IOException {
    sink.use(category, Shape.STATE);
    CheckedSink.checkTime(time);
    CheckedSink.write(() -> stream().enter(category, time));
  }

  @Override
  public boolean leave(int category, long time) throws IOException {
    sink.use(category, Shape.STATE);
    CheckedSink.checkTime(time);
    try {
      return stream().leave(category, time);
    } catch (IOException e) {
      throw new CheckedSink.Unwritten(e);
    }
  }

  @Override
  public void event(int category, long time) throws IOException {
    sink.use(category, Shape.EVENT);
    CheckedSink.checkTime(time);
    CheckedSink.write(() -> stream().event(category, time));
  }

  @Override
  public void info(byte[] bytes, int length) {
    Objects.checkFromIndexSize(0, length, bytes.length);
    stream().info(bytes, length);
  }

  @Override
  public void communicator(long number) {
    checkFields(number, 0, 0, 0);
    stream().communicator(number);
  }

  @Override
  public void site(int context) {
    sink.checkContext(context);
    stream().site(context);
  }

  @Override
  public void sample(long time, long weight, int context) throws IOException {
    sink.checkContext(context);
    CheckedSink.checkTime(time);
    checkLengths(weight);
    CheckedSink.write(() -> stream().sample(time, weight, context));
  }

  @Override
  public void send(long time, long communicator, int peer, int tag, long bytes, long request)
      throws IOException {
    checkEnd(time, communicator, peer, bytes, request);
    CheckedSink.write(() -> stream().send(time, communicator, peer, tag, bytes, request));
  }

  @Override
  public void post(long time, long communicator, int peer, int tag, long request)
      throws IOException {
    checkEnd(time, communicator, peer == ANY ? 0 : peer, 0, request);
    CheckedSink.write(() -> stream().post(time, communicator, peer, tag, request));
  }

  @Override
  public void post(long request) throws IOException {
    checkRequest(request);
    CheckedSink.write(() -> stream().post(request));
  }

  @Override
  public void reserve(long request) throws IOException {
    checkRequest(request);
    CheckedSink.write(() -> stream().reserve(request));
  }

  @Override
  public void unpaired(
      Oddity kind, long time, long communicator, int peer, int tag, long bytes, long request)
      throws IOException {
    CheckedSink.require(kind.isMessage(), "an unpaired end that is no message's", kind.ordinal());
    CheckedSink.checkTime(time);
    checkEnd(time, communicator, peer, bytes, request);
    CheckedSink.write(() -> stream().unpaired(kind, time, communicator, peer, tag, bytes, request));
  }

  @Override
  public void receive(long time, long communicator, int peer, int tag, long bytes, long request)
      throws IOException {
    checkEnd(time, communicator, peer, bytes, request);
    CheckedSink.write(() -> stream().receive(time, communicator, peer, tag, bytes, request));
  }

  @Override
  public void probing(long communicator, int peer, int tag) {
    checkFields(communicator, peer, 0, 0);
    stream().probing(communicator, peer, tag);
  }

  @Override
  public void probed(long communicator, int peer, int tag, long bytes, long request)
      throws IOException {
    checkEnd(0, communicator, peer, bytes, request);
    CheckedSink.write(() -> stream().probed(communicator, peer, tag, bytes, request));
  }

  @Override
  public void complete(long request) throws IOException {
    checkRequest(request);
    CheckedSink.write(() -> stream().complete(request));
  }

  @Override
  public void cancel(long request) throws IOException {
    checkRequest(request);
    CheckedSink.write(() -> stream().cancel(request));
  }

  @Override
  public void collective(long communicator, int root, long bytes, long request) {
    checkFields(communicator, root, bytes, request);
    stream().collective(communicator, root, bytes, request);
  }

  @Override
  public void madeBy(String call, long number) {
    checkCount(number);
    stream().madeBy(Objects.requireNonNull(call, "a call is null"), number);
  }

  @Override
  public void sources(int[] processes) {
    for (int process : processes) {
      CheckedSink.require(process >= 0, "a negative source", process);
    }
    stream().sources(processes);
  }

  @Override
  public void oneSided(long window, int target, long bytes, long request) {
    checkFields(window, target, bytes, request);
    stream().oneSided(window, target, bytes, request);
  }

  @Override
  public void lock(long window, int target, boolean exclusive) {
    checkFields(window, target, 0, 0);
    stream().lock(window, target, exclusive);
  }

  @Override
  public void polls(long count) {
    checkCount(count);
    stream().polls(count);
  }

  @Override
  public void betweenPolls(long idle, long work, long untold) {
    checkLengths(idle, work, untold);
    stream().betweenPolls(idle, work, untold);
  }

  @Override
  public void offCore(long inside, long before) {
    checkLengths(inside, before);
    stream().offCore(inside, before);
  }

  @Override
  public void pause(long time) throws IOException {
    CheckedSink.checkTime(time);
    CheckedSink.write(() -> stream().pause(time));
  }

  @Override
  public void resume(long time) throws IOException {
    CheckedSink.checkTime(time);
    CheckedSink.write(() -> stream().resume(time));
  }

  @Override
  public void stop(long time) throws IOException {
    CheckedSink.checkTime(time);
    CheckedSink.write(() -> stream().stop(time));
  }

  @Override
  public void skipSends(long communicator, int peer, int tag, long count) throws IOException {
    checkEnd(0, communicator, peer, 0, 0);
    checkCount(count);
    CheckedSink.write(() -> stream().skipSends(communicator, peer, tag, count));
  }

  @Override
  public void skipReceives(long communicator, int peer, int tag, long count) throws IOException {
    checkEnd(0, communicator, peer, 0, 0);
    checkCount(count);
    CheckedSink.write(() -> stream().skipReceives(communicator, peer, tag, count));
  }

  @Override
  public void skipCollectives(long communicator, long count) {
    checkFields(communicator, 0, 0, 0);
    checkCount(count);
    stream().skipCollectives(communicator, count);
  }

  @Override
  public void totals(
      int category, long count, long total, long exclusive, long shortest, long longest)
      throws IOException {
    sink.use(category, Shape.STATE);
    checkCount(count);
    CheckedSink.checkTime(total);
    CheckedSink.require(
        exclusive >= 0 && exclusive <= total, "an exclusive time outside its total", exclusive);
    CheckedSink.require(
        shortest >= 0 && shortest <= longest && longest <= total,
        "a shortest and longest call that do not fit their total",
        total);
    CheckedSink.write(() -> stream().totals(category, count, total, exclusive, shortest, longest));
  }

  private ThreadStream stream() {
    if (!usable.getAsBoolean()) {
      throw new IllegalStateException("a stream is used outside the call that was given it");
    }
    return stream;
  }

  private static void checkEnd(long time, long communicator, int peer, long bytes, long request) {
    CheckedSink.checkTime(time == UNRECORDED ? 0 : time);
    CheckedSink.require(peer >= 0, "a negative peer", peer);
    checkFields(communicator, peer, bytes, request);
  }

  private static void checkFields(long number, int peer, long bytes, long request) {
    CheckedSink.checkNumber(number, "a communicator or window out of range");
    CheckedSink.require(peer >= NO_PEER, "a negative peer", peer);
    CheckedSink.checkNumber(bytes, "a size out of range");
    CheckedSink.require(request >= 0, "a negative request", request);
  }

  private static void checkRequest(long request) {
    CheckedSink.require(request > 0, "a request below 1", request);
  }

  private static void checkLengths(long... lengths) {
    long sum = 0;
    for (long length : lengths) {
      CheckedSink.require(length >= 0, "a negative length of time", length);
      CheckedSink.checkTime(length);
      sum += length;
      CheckedSink.checkTime(sum);
    }
  }

  private static void checkCount(long count) {
    CheckedSink.require(count >= 0, "a negative count", count);
  }
}
