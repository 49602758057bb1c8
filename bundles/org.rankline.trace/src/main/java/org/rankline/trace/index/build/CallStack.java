package org.rankline.trace.index.build;

import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.index.store.CallRecords;
import org.rankline.trace.index.store.InfoStore;
import org.rankline.trace.index.store.PackedBytes;
import org.rankline.trace.model.Limits;

/** The states that one thread is in, each with the typed records that it has had so far. */
final class CallStack {
  private static final byte[] NO_INFO = {};

  /** How far down a leave may seek its state, on average. */
  private static final int SEARCH = 256;

  /** Leaves room in an entry of the index for the info and one more record. */
  private static final int MOST_RECORD_BYTES = InfoStore.MOST_BYTES - 2 * Limits.TEXT;

  /** A state that has begun. */
  static final class Call {
    int category;
    long start;
    long communicator;
    int site;
    byte[] info = NO_INFO;
    final PackedBytes records = new PackedBytes();

    /**
     * Its value in the index: the communicator, with the site, info and records if there are any.
     */
    long store(DrawableWriter out) throws IOException {
      if (records.length() == 0 && site == 0) {
        return info.length == 0 ? communicator : out.infos.add(communicator, info, info.length);
      }
      out.fields.clear().add(site).addCounted(info).add(records.array(), 0, records.length());
      return out.infos.addTyped(communicator, out.fields);
    }
  }

  private Call[] calls = {};
  private int depth;
  private long searchLeft = Limits.NESTING;

  int depth() {
    return depth;
  }

  /** From 0 for the outermost. */
  Call at(int level) {
    return calls[level];
  }

  void push(int category, long start, byte[] info) {
    if (depth == calls.length) {
      if (depth == Limits.NESTING) {
        throw new Limits.Exceeded(Limits.NESTING, "regions inside each other");
      }
      calls = Arrays.copyOf(calls, Math.min(Limits.NESTING, 2 * depth + 2));
    }
    if (calls[depth] == null) {
      calls[depth] = new Call();
    }
    Call call = calls[depth++];
    call.category = category;
    call.start = start;
    call.communicator = 0;
    call.site = 0;
    call.info = info;
    call.records.clear();
  }

  /** Removes the newest call of this category, if any. It is good until the next push. */
  @Nullable Call pop(int category) {
    searchLeft += SEARCH;
    for (int at = depth - 1; at >= 0 && searchLeft > 0; at--, searchLeft--) {
      Call call = calls[at];
      if (call.category == category) {
        if (at < --depth) {
          System.arraycopy(calls, at + 1, calls, at, depth - at);
          calls[depth] = call;
        }
        return call;
      }
    }
    return null;
  }

  /** Adds a record to the innermost call, if there is one; returns false if that is full. */
  boolean note(
      CallRecords.Type type, long communicator, int peer, long detail, long bytes, long request) {
    if (depth == 0) {
      return true;
    }
    PackedBytes records = calls[depth - 1].records;
    if (records.length() > MOST_RECORD_BYTES) {
      return false;
    }
    CallRecords.write(records, type, communicator, peer, detail, bytes, request);
    return true;
  }
}
