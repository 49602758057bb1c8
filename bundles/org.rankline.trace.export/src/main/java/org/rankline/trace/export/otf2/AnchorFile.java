package org.rankline.trace.export.otf2;

import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import org.rankline.trace.Capability;
import org.rankline.trace.formats.otf2.Additions;
import org.rankline.trace.formats.otf2.Codes;
import org.rankline.trace.model.Overview;

/** The anchor of an archive in the layout of OTF2 3.0, which every reader since then takes. */
final class AnchorFile {
  private static final int ANCHOR_FORMAT = 3;

  /** So that a hundred warnings fit into an anchor, which is a single chunk. */
  private static final int MOST_CHARACTERS = 700;

  private AnchorFile() {}

  static ByteBuffer bytes(Otf2Export export, DefinitionFile definitions) {
    Fields anchor =
        new Fields().octet(Codes.CHUNK_HEADER).octet(Codes.LITTLE_ENDIAN).text(Codes.MAGIC.trim());
    anchor.octet(ANCHOR_FORMAT).octet(Codes.TRACE_FORMAT).octet(3).octet(0).octet(0);
    anchor
        .word(EventFile.CHUNK)
        .word(definitions.chunk)
        .octet(Codes.PLAIN_FILES)
        .octet(Codes.UNCOMPRESSED);
    anchor.word(export.locations.size()).word(definitions.count);
    anchor.text("").text(Additions.CREATOR).text(""); // machine, creator, description
    Map<String, String> properties = properties(export);
    anchor.octet(properties.size()).octet(0).octet(0).octet(0);
    properties.forEach(
        (name, value) ->
            anchor
                .text(name)
                .text(
                    value.length() <= MOST_CHARACTERS
                        ? value
                        : value.substring(0, MOST_CHARACTERS) + "..."));
    anchor.word(ThreadLocalRandom.current().nextLong()); // the trace's id
    anchor.word(0); // no snapshots and no thumbnails
    return anchor.octet(Codes.END_OF_FILE).octet(Codes.END_OF_BUFFER).view();
  }

  /** The source's warnings go along, lest a conversion make a damaged trace look sound. */
  private static Map<String, String> properties(Otf2Export export) {
    Overview overview = export.excerpt.overview();
    Map<String, String> properties = new LinkedHashMap<>();
    String capabilities =
        overview.details().capabilities().stream()
            .filter(each -> each != Capability.SOURCES || export.hasAllSources())
            .sorted()
            .map(Enum::name)
            .collect(Collectors.joining(","));
    properties.put(Additions.CAPABILITIES, capabilities.isEmpty() ? "NONE" : capabilities);
    properties.put(Additions.ORIGIN, Long.toString(export.origin + export.firstTick));
    properties.put(Additions.COMMAND, overview.facts().command());
    properties.put(Additions.MPI, overview.facts().mpi());
    if (export.excerpt.reachesEnd()) {
      overview.jobEnd().ifPresent(time -> properties.put(Additions.JOB_END, Long.toString(time)));
    }
    List<String> damage = overview.damage();
    for (int i = 0; i < Math.min(damage.size(), 101); i++) {
      properties.put(Additions.WARNING + i, damage.get(i));
    }
    properties.values().removeIf(String::isEmpty);
    return properties;
  }
}
