package org.rankline.trace.formats.recording.ranklog3;

import java.io.IOException;
import java.util.List;
import org.rankline.trace.formats.recording.run.Clocks;
import org.rankline.trace.model.TimeRange;

/** Finds a rank's first calls that no rank of its world leaves before all have entered them. */
final class Meetings {
  private static final int MOST_RECORDS = 100_000;

  private Meetings() {}

  /**
   * Adds them, from the stream of the thread that initialized MPI.
   *
   * @param alone whether that is the only thread; another may make some of the world's collectives
   */
  static void find(Records record, boolean alone, List<TimeRange> meetings) throws IOException {
    String call = "";
    long entered = 0;
    boolean meets = false;
    for (int read = 0; read < MOST_RECORDS && record.next(); read++) {
      if (record.type == Records.ENTER) {
        call = Ranklog3.name(record.call);
        entered = record.time;
        meets = call.equals("MPI_Init") || call.equals("MPI_Init_thread");
      } else if (record.type == Records.COLLECTIVE && record.communicator == 0) {
        meets = call.equals("MPI_Barrier") || call.startsWith("MPI_Allreduce") && record.bytes > 0;
        meets &= record.request == 0 && !call.contains("_init") && !meetings.isEmpty();
      } else if (record.type == Records.LEAVE && meets) {
        meetings.add(new TimeRange(entered, record.time));
        meets = false;
        if (!alone || meetings.size() == Clocks.MEETINGS) {
          return;
        }
      } else if (record.type == Records.PAUSE) {
        return;
      }
    }
  }
}
