package org.rankline.trace.formats.recording;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.rankline.core.Failures;
import org.rankline.trace.formats.recording.container.FileBytes;
import org.rankline.trace.formats.recording.container.RecordingFile;
import org.rankline.trace.formats.recording.ranklog2.Ranklog2;
import org.rankline.trace.formats.recording.ranklog3.Ranklog3;
import org.rankline.trace.formats.recording.run.Categories;
import org.rankline.trace.formats.recording.run.Communicators;
import org.rankline.trace.formats.recording.run.Rank;
import org.rankline.trace.formats.recording.run.RankHeader;
import org.rankline.trace.formats.recording.run.RankLog;
import org.rankline.trace.formats.recording.run.World;
import org.rankline.trace.formats.recording.symbols.Addresses;

/** The ranks of a recording, as their headers and a survey of their files tell of them. */
final class Run {
  /** What is done with a rank's open file. */
  interface Visit {
    void to(Rank rank, FileBytes file) throws IOException;
  }

  final List<World> worlds;

  /** In the order of their processes. */
  final List<Rank> ranks;

  final Communicators communicators;
  final Categories categories = new Categories();

  private final Runnable pulse;

  /**
   * Reads the headers, one file at a time.
   *
   * @param pulse is run before each file, and may cancel
   */
  Run(List<RecordingFile> files, Consumer<String> warn, Runnable pulse) {
    this.pulse = pulse;
    List<World.Member> members = new ArrayList<>();
    for (RecordingFile file : files) {
      if (file.isOfRank()) {
        pulse.run();
        try (FileBytes bytes = file.open()) {
          log(bytes.read(0, RankHeader.BYTES))
              .ifPresent(log -> members.add(new World.Member(file, log)));
        } catch (IOException e) {
          warn.accept(file.name() + " is left out: " + Failures.describe(e));
        }
      }
    }
    worlds = World.of(members);
    ranks = worlds.stream().flatMap(world -> world.ranks().stream()).toList();
    communicators = new Communicators(worlds);
  }

  /** Empty for the file of a rank that has not written its header. */
  private static Optional<RankLog> log(ByteBuffer head) throws IOException {
    if (!head.hasRemaining() || head.limit() >= Long.BYTES && head.getLong(0) == 0) {
      return Optional.empty();
    }
    int version = RankHeader.version(head);
    if (version < 0) {
      throw new IOException("byte 0: it does not begin as a rank's file does");
    } else if (version != 2 && version != 3) {
      throw new IOException("byte 7: this release reads versions 2 and 3, and not " + version);
    } else if (head.limit() < RankHeader.BYTES) {
      throw new IOException("byte " + head.limit() + ": its header is cut off");
    }
    RankLog log = version == 2 ? new Ranklog2(head) : new Ranklog3(head);
    if (!log.header().isPlausible()) {
      throw new IOException(
          "byte 12: its header is damaged, or its world is past Rankline's limit");
    }
    return Optional.of(log);
  }

  /** Surveys these ranks. */
  void survey(Predicate<Rank> which, Consumer<String> warn) {
    Visit survey =
        (rank, file) -> {
          rank.surveyed = true;
          rank.log.survey(file, rank, communicators, categories);
        };
    visit(which, survey, warn);
    communicators.links.pair();
    ranks.forEach(rank -> rank.log.completeSurvey(communicators));
  }

  /** Adds the addresses in a rank's stacks. */
  static void findAddresses(RecordingFile file, Addresses addresses) {
    try (FileBytes bytes = file.open()) {
      Optional<RankLog> log = log(bytes.read(0, RankHeader.BYTES));
      if (log.isPresent()) {
        log.get().findAddresses(bytes, addresses);
      }
    } catch (IOException toldOfWhenTheFileIsRead) {
      // The addresses before the damage are kept.
    }
  }

  void visit(Predicate<Rank> which, Visit visit, Consumer<String> warn) {
    for (Rank rank : ranks) {
      if (which.test(rank)) {
        pulse.run();
        try (FileBytes file = rank.file.open()) {
          visit.to(rank, file);
        } catch (IOException e) {
          warn.accept(damage(rank, e));
        }
      }
    }
  }

  static String damage(Rank rank, IOException e) {
    return "%s: %s; later records of rank %s are missing"
        .formatted(rank.file.name(), Failures.describe(e), rank.process());
  }
}
