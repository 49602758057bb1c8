package org.rankline.trace.export.records;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.mpi.MpiCall;

/**
 * A state, with its typed records. Its sends and receives are written as {@link MessageEnd}s.
 *
 * @param end {@link #NEVER} if it is unfinished
 * @param site the context that called it, or 0
 * @param mpi the MPI call that it is
 * @param info the bytes that its category's format reads
 */
public record Call(
    int category,
    long start,
    long end,
    long communicator,
    int site,
    @Nullable MpiCall mpi,
    byte[] info,
    List<CallRecord> records) {
  public static final long NEVER = Long.MAX_VALUE;
}
