package org.rankline.trace.index.open;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.EOFException;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.core.Progress;
import org.rankline.trace.Category;
import org.rankline.trace.Shape;
import org.rankline.trace.index.input.AddedFormat;
import org.rankline.trace.index.open.FakeFormat.Script;
import org.rankline.trace.index.open.RandomTrace.Order;
import org.rankline.trace.index.open.RandomTrace.Style;
import org.rankline.trace.model.Overview;
import org.rankline.trace.read.ThreadStream;
import org.rankline.trace.read.TraceFile;
import org.rankline.trace.read.TraceFormat;
import org.rankline.trace.read.TraceFormatException;
import org.rankline.trace.read.TraceReader;
import org.rankline.trace.read.TraceSink;

/** What stands between the index and a format from outside. */
class AddedFormatTest {
  private final List<Throwable> logged = new ArrayList<>();
  private Path file;
  @TempDir Path folder;

  @BeforeEach
  void writeTrace() throws IOException {
    file = Files.writeString(folder.resolve("trace"), "T1");
  }

  @Test
  void aSoundReaderGivesTheSameTraceAndIsAskedAgainOnlyInAnotherVersion() throws IOException {
    FakeFormat format =
        new FakeFormat(new RandomTrace(1, 2000, 2, Style.NESTED, Order.BY_END)::play);
    Overview unguarded = overview(format);
    assertEquals(unguarded, overview(added(format, "1.0")));
    overview(added(format, "1.0"));
    assertEquals(2, format.reads);
    overview(added(format, "1.1"));
    assertEquals(3, format.reads);
    assertEquals(List.of(), logged);
  }

  @Test
  void aBreachOfTheContractIsNamed() {
    refused("ends before its start: 5", sink -> state(sink, 0, Shape.STATE, 5, 4, 0));
    refused("a time out of range", sink -> state(sink, 0, Shape.STATE, 0, Long.MAX_VALUE, 0));
    refused("a value out of range: -1", sink -> state(sink, 0, Shape.STATE, 0, 1, -1));
    refused("a timeline that the sink never gave", sink -> state(sink, 1, Shape.STATE, 0, 1, 0));
    refused("used with another shape", sink -> state(sink, 0, Shape.ARROW, 0, 1, 0));
    refused("never defined", sink -> state(sink, 0, null, 0, 1, 0));
    refused("read returned false 10 times", sink -> false);
  }

  @Test
  void soIsOneInAStream() {
    refused("a negative peer: -1", inStream(stream -> stream.send(0, 0, -1, 0, 0, 0)));
    refused("a size out of range", inStream(stream -> stream.receive(0, 0, 0, 0, -1, 0)));
    refused("a request below 1", inStream(stream -> stream.complete(0)));
    refused("a category that the sink never gave", inStream(stream -> stream.enter(0, 0)));
    refused("a time out of range", inStream(stream -> stream.pause(Long.MAX_VALUE)));
    refused("java.io.EOFException", inStream(stream -> raise(new EOFException())));
    refused(
        "streams come from two calls: 0",
        sink -> sink.readProcesses(2, (i, process) -> process.stream(sink.timeline(0, i))));
    refused("not allowed", sink -> sink.readProcesses(1, (i, process) -> sink.advance(0)));
    refused(
        "outside the call",
        sink -> {
          ThreadStream[] kept = new ThreadStream[1];
          inStream(stream -> kept[0] = stream).play(sink);
          kept[0].polls(1);
          return true;
        });
  }

  private static Script inStream(SimulatedMpi.Step step) {
    return sink ->
        sink.readProcesses(3, (i, process) -> step.play(process.stream(sink.timeline(i, 0))));
  }

  @Test
  void aFailureToReadIsNotBlamedOnTheCache() {
    refused("java.io.EOFException", sink -> raise(new EOFException()));
    assertEquals(List.of(), logged);
  }

  @Test
  void aFailureToWriteIsNotBlamedOnTheReader() throws IOException {
    IOException full = new IOException("disk full");
    TraceSink failing =
        (TraceSink)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {TraceSink.class},
                (proxy, method, arguments) -> raise(full));
    TraceReader reader =
        added(new FakeFormat(sink -> sink.withInfo(0, new byte[1], 1) > 0), "")
            .open(new TraceFile(file, new byte[0]));
    assertSame(full, assertThrows(IOException.class, () -> reader.read(failing)));
  }

  @Test
  void cancellingIsNoFault() {
    TraceFormat format = added(new FakeFormat(sink -> raise(new CancellationException())), "");
    assertThrows(CancellationException.class, () -> overview(format));
    assertEquals(List.of(), logged);
  }

  @Test
  void aFaultInRecognizingIsLoggedOnce() {
    TraceFormat format = added(new FakeFormat(sink -> true), "");
    assertFalse(format.recognizes(ByteBuffer.allocate(0)));
    assertFalse(format.recognizes(ByteBuffer.allocate(0)));
    assertEquals(1, logged.size());
  }

  private static <T extends Exception> boolean raise(T fault) throws T {
    throw fault;
  }

  private static boolean state(
      TraceSink sink, int row, Shape shape, long start, long end, long value) throws IOException {
    int category = sink.newCategory();
    if (shape != null) {
      sink.define(category, new Category("work", shape, 0));
    }
    sink.state(sink.timeline(0, 0) + row, category, start, end, value);
    return true;
  }

  private void refused(String cause, Script script) {
    TraceFormat format = added(new FakeFormat(script), "");
    String message = assertThrows(TraceFormatException.class, () -> overview(format)).getMessage();
    assertTrue(message.startsWith(file + ": the reader of FAKE failed: "), message);
    assertTrue(message.contains(cause), message);
  }

  private TraceFormat added(TraceFormat format, String version) {
    return new AddedFormat(format, version, (what, fault) -> logged.add(fault));
  }

  private Overview overview(TraceFormat format) throws IOException {
    Traces traces = new Traces(List.of(format), folder.resolve("cache"), Long.MAX_VALUE);
    try (Trace trace = traces.open(file, Progress.NONE)) {
      return trace.overview();
    }
  }
}
