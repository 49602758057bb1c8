package org.rankline.trace.recorder;

import java.io.IOException;

/** No rank left a file, so there is no trace. */
public final class NothingRecordedException extends IOException {
  private static final long serialVersionUID = 1L;

  NothingRecordedException() {
    super(
        "Nothing was recorded. Unless a rank said why, the program did not reach MPI_Init, or is not linked dynamically to the MPI whose mpicc built the recorder.");
  }

  NothingRecordedException(String reason) {
    super("Nothing was recorded, since " + reason + ".");
  }
}
