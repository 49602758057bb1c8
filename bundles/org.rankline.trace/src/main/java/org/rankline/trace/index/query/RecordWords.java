package org.rankline.trace.index.query;

import java.util.stream.LongStream;
import org.rankline.trace.index.store.CallRecords;

/** Puts typed fields into words for people, such as {@code root=0 bytes=8}. */
final class RecordWords {
  /** A call may complete a million requests, which nobody reads. */
  private static final int MOST_CHARACTERS = 32_000;

  private RecordWords() {}

  static String ofMessage(long sendRequest, long receiveRequest) {
    return "sendRequest=" + sendRequest + " recvRequest=" + receiveRequest;
  }

  /** The reader's own text, followed by the words for the records. */
  static String ofCall(String text, CallRecords record) {
    StringBuilder words = new StringBuilder(text);
    LongStream.Builder begun = LongStream.builder();
    LongStream.Builder completed = LongStream.builder();
    long polls = 0;
    while (record.next()) {
      switch (record.type()) {
        case SEND, POST -> begun.add(record.request());
        case COLLECTIVE, PROBED, ONE_SIDED, LOCK -> {
          begun.add(record.request());
          describe(words, record);
        }
        case COMPLETE -> completed.add(record.request());
        case POLLS -> polls += record.count();
        default -> {
          // The arrow tells of a receive, and the lack of one of a cancellation.
        }
      }
    }
    list(
        words,
        "request=",
        begun.build().filter(request -> request != 0).sorted().distinct().toArray());
    list(words, "completed=", completed.build().toArray());
    if (polls > 1) {
      word(words, "polls=", polls);
    }
    return words.toString();
  }

  private static void describe(StringBuilder words, CallRecords record) {
    switch (record.type()) {
      case COLLECTIVE -> word(words, "root=", record.peer());
      case PROBED -> {
        word(words, "source=", record.peer());
        word(words, "tag=", record.tag());
      }
      default -> {
        word(words, "window=", record.window());
        word(words, "target=", record.peer());
      }
    }
    if (record.type() != CallRecords.Type.LOCK) {
      word(words, "bytes=", record.bytes());
    }
  }

  private static void list(StringBuilder words, String key, long[] numbers) {
    for (int i = 0; i < numbers.length; i++) {
      if (words.length() >= MOST_CHARACTERS) {
        words.append("...");
        return;
      } else if (i == 0) {
        word(words, key, numbers[i]);
      } else {
        words.append(',').append(numbers[i]);
      }
    }
  }

  /** A negative number is unknown, and left out. */
  private static void word(StringBuilder words, String key, long number) {
    if (number >= 0 && words.length() < MOST_CHARACTERS) {
      words.append(words.isEmpty() ? "" : " ").append(key).append(number);
    }
  }
}
