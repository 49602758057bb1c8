package org.rankline.trace.formats.recording.run;

import java.io.IOException;
import org.rankline.trace.formats.recording.container.FileBytes;
import org.rankline.trace.formats.recording.symbols.Addresses;

/**
 * A rank's file in one version of the layout, of which the header has been read. It serves one
 * reading: a survey, and then a replay.
 */
public interface RankLog {
  RankHeader header();

  /**
   * Finds what has to be known of all ranks before any is replayed: communicators, the names of
   * regions, and the call that each thread is in.
   *
   * @throws DamageException having noted all that is sound
   */
  void survey(FileBytes file, Rank rank, Communicators communicators, Categories categories)
      throws IOException;

  /** Adds the addresses of its stacks. This needs no survey. */
  default void findAddresses(FileBytes file, Addresses addresses) throws IOException {}

  /** Does what had to wait for the surveys of the other ranks. */
  default void completeSurvey(Communicators communicators) {}

  /** Finds its clock's {@linkplain RankClock#meetings meetings}, if that needs aligning. */
  default void findMeetings(FileBytes file, Rank rank) throws IOException {}

  /**
   * Gives its records to the streams, for as long as they are wanted.
   *
   * @throws DamageException having given all that is sound
   */
  void replay(FileBytes file, Rank rank, RankStreams streams) throws IOException;
}
