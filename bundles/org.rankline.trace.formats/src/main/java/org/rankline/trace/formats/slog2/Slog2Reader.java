package org.rankline.trace.formats.slog2;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.rankline.trace.Capability;
import org.rankline.trace.formats.common.Faults;
import org.rankline.trace.read.TraceFile;
import org.rankline.trace.read.TraceReader;
import org.rankline.trace.read.TraceSink;

/**
 * Reads the tables, then every node in file order. The tables are written last, so a file that is
 * cut off or was never finalised has none: its nodes are then found by stepping from one to the
 * next, since each states its own place and length.
 */
final class Slog2Reader implements TraceReader {
  private final TraceFile file;
  private final Header header;

  Slog2Reader(TraceFile file, Header header) {
    this.file = file;
    this.header = header;
  }

  @Override
  public String version() {
    return header.version();
  }

  @Override
  public boolean read(TraceSink sink) throws IOException {
    if (version().compareTo(Header.NEWEST) > 0) {
      sink.warn("version " + version() + " is unknown; read as " + Header.NEWEST);
    }
    if (!header.isFinalised()) {
      sink.warn(
          "byte "
              + file.size()
              + ": the file was never finalised, so it lacks its tables and perhaps some nodes; categories go by number, rows by line and not by rank, and there are no message sizes or info");
    }
    sink.declare(Capability.MESSAGE_TAGS);
    Input in = new Input(file);
    Categories categories = new Categories(sink);
    LineMaps maps = new LineMaps();
    List<Block> directory = List.of();
    try {
      categories.read(in, header);
    } catch (Damage e) {
      warn(
          sink,
          e,
          "table of categories",
          "those that are lost go by their numbers, with no info or message sizes");
    }
    try {
      maps.read(in, header);
    } catch (Damage e) {
      warn(
          sink,
          e,
          "table of view maps",
          maps.all().isEmpty()
              ? "rows go by the file's line numbers, which may not be ranks"
              : "some maps are lost");
    }
    try {
      directory = directory(in);
    } catch (Damage e) {
      warn(sink, e, "tree directory", "the nodes were read in file order, as far as they go");
    }

    Lines lines = new Lines(maps.all(), sink);
    Faults faults = new Faults();
    Nodes nodes = new Nodes(in, file.size(), categories, lines, faults, sink);
    if (directory.isEmpty()) {
      walk(in, nodes, sink);
    }
    for (int i = 0; i < directory.size() && nodes.wanted(); i++) {
      nodes.read(directory.get(i));
    }
    lines.offerViewMaps();
    faults.report(sink);
    return true;
  }

  /** One warning has told of all the tables of a file that was never finalised. */
  private void warn(TraceSink sink, Damage damage, String table, String effect) {
    if (header.isFinalised()) {
      sink.warn(
          "byte " + damage.offset + ": " + table + ": " + damage.getMessage() + "; " + effect);
    }
  }

  /** The nodes by offset. They do not overlap, so no byte is read twice. */
  private List<Block> directory(Input in) throws IOException, Damage {
    in.enter(header.directory());
    List<Block> nodes = new ArrayList<>();
    for (int left = in.count(); left > 0; left--) {
      in.skip(Nodes.POINTER_OFFSET);
      Block node = in.pointer();
      if (!node.isPossible() || node.end() > file.size()) {
        throw new Damage(in.position() - Nodes.HEAD_BYTES, "a node lies outside the file");
      }
      nodes.add(node);
    }
    in.requireEnd();
    nodes.sort(Comparator.comparingLong(Block::offset));
    for (int i = 1; i < nodes.size(); i++) {
      if (nodes.get(i).offset() < nodes.get(i - 1).end()) {
        throw new Damage(header.directory().offset(), "two nodes overlap");
      }
    }
    return nodes;
  }

  private void walk(Input in, Nodes nodes, TraceSink sink) throws IOException {
    long offset = Header.BYTES;
    while (offset < file.size() && !isTable(offset) && nodes.wanted()) {
      try {
        in.enter(new Block(offset, Nodes.HEAD_BYTES));
        in.skip(Nodes.POINTER_OFFSET);
        Block node = in.pointer();
        if (node.offset() != offset || node.length() < Nodes.HEAD_BYTES) {
          throw new Damage(offset, "no node begins here");
        }
        nodes.read(node);
        offset = node.end();
      } catch (Damage e) {
        sink.warn(
            "byte "
                + offset
                + ": "
                + e.getMessage()
                + "; the last "
                + (file.size() - offset)
                + " bytes were not read");
        return;
      }
    }
  }

  private boolean isTable(long offset) {
    return offset == header.categories().offset()
        || offset == header.lineMaps().offset()
        || offset == header.directory().offset();
  }
}
