package org.rankline.trace.formats.recording;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.rankline.trace.Capability;
import org.rankline.trace.RunFacts;
import org.rankline.trace.formats.recording.container.Manifest;
import org.rankline.trace.formats.recording.container.RecordingFile;
import org.rankline.trace.formats.recording.run.Clocks;
import org.rankline.trace.formats.recording.run.Rank;
import org.rankline.trace.formats.recording.symbols.Addresses;
import org.rankline.trace.formats.recording.symbols.CodeMap;
import org.rankline.trace.formats.recording.symbols.Machine;
import org.rankline.trace.formats.recording.symbols.Symbols;
import org.rankline.trace.model.Times;
import org.rankline.trace.read.TraceFormatException;
import org.rankline.trace.read.TraceReader;
import org.rankline.trace.read.TraceSink;

/**
 * Reads a recording: first the ranks' headers and definitions, one file at a time, and then their
 * records, in parallel. A file is open only while it is read.
 */
final class RecordingReader implements TraceReader {
  /** Clocks that may differ by more get a warning. */
  private static final long TOLERABLE_SKEW = 100_000;

  private static final int MOST_CHARACTERS = 16_000;

  private final Path path;
  private final List<RecordingFile> files;
  private final Manifest manifest;
  private final Optional<Symbols> resolved;
  private final List<String> containerWarnings;
  private int version;

  RecordingReader(
      Path path,
      List<RecordingFile> files,
      Manifest manifest,
      Optional<Symbols> resolved,
      List<String> warnings) {
    this.path = path;
    this.files = files;
    this.manifest = manifest;
    this.resolved = resolved;
    containerWarnings = warnings;
  }

  @Override
  public String version() {
    return Integer.toString(version);
  }

  @Override
  public boolean read(TraceSink sink) throws IOException {
    Set<String> faults = new LinkedHashSet<>(containerWarnings);
    Run run = new Run(files, faults::add, () -> sink.advance(0));
    if (run.ranks.isEmpty()) {
      throw new TraceFormatException(
          path, faults.stream().findFirst().orElse("no rank has recorded anything"));
    }
    version = run.ranks.stream().mapToInt(rank -> rank.header().version()).min().orElseThrow();
    Endings endings = new Endings(run, manifest.ended());
    run.survey(rank -> true, faults::add);
    if (Clocks.areSeveral(run.ranks)) {
      run.visit(rank -> true, (rank, file) -> rank.log.findMeetings(file, rank), faults::add);
    }
    long skew = Clocks.align(run.worlds);
    endings.warnings().forEach(sink::warn);
    if (skew > TOLERABLE_SKEW) {
      sink.warn(
          "The hosts' clocks were aligned by their dates"
              + (skew == Long.MAX_VALUE
                  ? " alone."
                  : " and the first barriers, and may differ by up to "
                      + Times.duration(skew)
                      + "."));
    }
    faults.forEach(sink::warn);
    describe(run, endings, sink);
    Symbols symbols = symbols(run, sink);
    symbols.warnings().forEach(sink::warn);
    new Pass(run, endings, new CodeMap(symbols), sink, faults).read();
    return true;
  }

  /**
   * The stored ones. Where there are none, as in a running job's folder, the binaries are asked.
   */
  private Symbols symbols(Run run, TraceSink sink) throws IOException {
    Symbols known = resolved.orElseGet(() -> Symbols.among(files, sink::warn));
    if (!known.isEmpty()) {
      return known;
    }
    Addresses addresses = new Addresses();
    run.visit(
        rank -> rank.hasStacks,
        (rank, file) -> rank.log.findAddresses(file, addresses),
        toldAlready -> {});
    return Symbols.resolve(addresses, Machine.local(() -> sink.advance(0)));
  }

  private void describe(Run run, Endings endings, TraceSink sink) throws IOException {
    sink.declare(
        Capability.COMMUNICATORS,
        Capability.MESSAGE_SIZES,
        Capability.ROOTS,
        Capability.REQUESTS,
        Capability.ALL_REQUESTS,
        Capability.POSTING_ORDER,
        Capability.POLLS);
    if (version > 2) {
      sink.declare(
          Capability.PROBES,
          Capability.ONE_SIDED,
          Capability.POLL_TIMES,
          Capability.SOURCES,
          Capability.OPEN_CALLS);
    }
    if (run.ranks.stream().anyMatch(rank -> rank.sampled)) {
      sink.declare(Capability.SAMPLES);
    }
    if (run.ranks.stream().allMatch(rank -> rank.seesOffCore)) {
      sink.declare(Capability.OFF_CORE);
    }
    String command = manifest.command().isEmpty() ? first(run, r -> r.command) : manifest.command();
    long date = run.ranks.stream().mapToLong(rank -> rank.header().date()).min().orElse(0);
    sink.facts(
        new RunFacts(
            command.length() > MOST_CHARACTERS
                ? command.substring(0, MOST_CHARACTERS) + "…"
                : command,
            first(run, rank -> rank.mpi),
            date == 0 ? Optional.empty() : Optional.of(Instant.ofEpochSecond(0, date)),
            endings.isComplete()));
    run.communicators.declare(sink);
    for (Rank rank : run.ranks) {
      sink.ended(rank.process(), endings.of(rank));
      rank.clock.id.ifPresent(id -> sink.clock(rank.process(), id));
    }
  }

  private static String first(Run run, Function<Rank, String> fact) {
    return run.ranks.stream().map(fact).filter(text -> !text.isEmpty()).findFirst().orElse("");
  }
}
