package org.rankline.trace.index.cache;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.rankline.trace.index.input.TraceFiles;
import org.rankline.trace.index.store.IndexLayout;
import org.rankline.trace.read.TraceFile;

/** Names an index for all that it was made from, so that a stale one is never found. */
public final class IndexName {
  private static final int SAMPLE_BYTES = 1 << 16;

  private IndexName() {}

  /**
   * The name of the files' index: it changes with each one's path, stamp, head and tail, and with
   * an added reader's code. Users who share a cache cannot read each other's, so each has a name.
   */
  public static String of(TraceFiles inputs) throws IOException {
    List<String> paths = new ArrayList<>();
    List<String> contents = new ArrayList<>();
    for (TraceFile file : inputs.files) {
      String path = file.path().toRealPath().toString();
      String stamp = path + " " + inputs.stamp(file) + " " + System.getProperty("user.name");
      paths.add(path);
      contents.add(
          hash(
              StandardCharsets.UTF_8.encode(IndexLayout.VERSION + inputs.revision + " " + stamp),
              StandardCharsets.UTF_8.encode(inputs.members(file).stamp()),
              file.read(0, SAMPLE_BYTES),
              file.read(Math.max(0, file.size() - SAMPLE_BYTES), SAMPLE_BYTES)));
    }
    return "index-" + hashInAnyOrder(paths) + "-" + hashInAnyOrder(contents);
  }

  /** The name of a retimed index, from that of the trace's own. */
  public static String ofVariant(String name, String variant) {
    if (!variant.matches("[a-z0-9]+")) {
      throw new IllegalArgumentException("not a name of small letters and digits: " + variant);
    }
    return name + "-" + variant;
  }

  private static String hashInAnyOrder(List<String> texts) {
    texts.sort(null);
    return hash(StandardCharsets.UTF_8.encode(String.join("\0", texts)));
  }

  /** 64 bits from two checksums; a message digest would add to every start-up. */
  private static String hash(ByteBuffer... parts) {
    CRC32C high = new CRC32C();
    CRC32 low = new CRC32();
    for (ByteBuffer part : parts) {
      high.update(part.duplicate());
      low.update(part);
    }
    return HexFormat.of().toHexDigits(high.getValue() << 32 | low.getValue());
  }
}
