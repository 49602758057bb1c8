package org.rankline.trace.formats.otf2;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.rankline.trace.read.TraceSink;

/** The words of a call's info. */
class CallsTest {
  @Test
  void longListsAndLargeNumbersAreWrittenInFull() throws IOException {
    List<String> infos = new ArrayList<>();
    Calls calls = new Calls(sinkInto(infos), 0);
    calls.enter(0, 0);
    StringJoiner completed = new StringJoiner(",", "completed=", "");
    for (long power = 1; power > 0; power *= 10) {
      for (long request : new long[] {power - 1, power}) {
        calls.completed(request);
        completed.add("" + request);
      }
    }
    calls.note(Calls.ROOT, 0);
    calls.note(Calls.BYTES, Long.MAX_VALUE);
    calls.leave(0, 1);
    calls.enter(0, 2);
    calls.note(Calls.REQUEST, 5);
    calls.leave(0, 3);
    assertEquals(List.of("root=0 bytes=9223372036854775807 " + completed, "request=5"), infos);
  }

  private static TraceSink sinkInto(List<String> infos) {
    return (TraceSink)
        Proxy.newProxyInstance(
            TraceSink.class.getClassLoader(),
            new Class<?>[] {TraceSink.class},
            (sink, method, args) -> {
              if (method.getName().equals("withInfo")) {
                ByteBuffer info = ByteBuffer.wrap((byte[]) args[1], 0, (int) args[2]);
                int length = info.getShort();
                assertEquals(length, info.remaining());
                infos.add(StandardCharsets.US_ASCII.decode(info).toString());
              }
              return 0L;
            });
  }
}
