package org.rankline.trace.index.store;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;
import org.rankline.core.PrivateFiles;
import org.rankline.trace.Category;
import org.rankline.trace.InfoFormat;
import org.rankline.trace.Oddity;
import org.rankline.trace.Paradigm;
import org.rankline.trace.Shape;
import org.rankline.trace.SourceLine;
import org.rankline.trace.ViewMap;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.Tally;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Timeline;

/** The file of an index that is read whole: the overview, and which parts there are. */
public record OverviewFile(Overview overview, BitSet parts, int infoStores, int[] categoryOf) {
  public void write(Path folder) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    writeLongs(out, parts.toLongArray());
    out.writeInt(infoStores);
    writeLongs(out, Arrays.stream(categoryOf).asLongStream().toArray());
    writeText(out, overview.format());
    writeText(out, overview.version());
    writeLongs(
        out,
        overview.timelines().stream()
            .mapToLong(t -> IndexLayout.pair(t.process(), t.thread()))
            .toArray());
    out.writeInt(overview.categories().size());
    for (Tally tally : overview.totals()) {
      Category category = overview.categories().get(tally.category());
      writeText(out, category.name());
      out.writeByte(category.shape().ordinal());
      out.writeInt(category.color());
      writeText(out, category.group());
      writeText(out, category.info().template());
      out.writeInt(category.info().sizeField());
      out.writeByte(category.paradigm().ordinal());
      writeText(out, category.source().file());
      out.writeInt(category.source().line());
      writeLongs(
          out,
          tally.count(),
          tally.total(),
          tally.inclusive(),
          tally.exclusive(),
          tally.shortest(),
          tally.longest());
    }
    for (Oddity kind : Oddity.values()) {
      out.writeLong(overview.oddities().getOrDefault(kind, 0L));
    }
    out.writeInt(overview.damage().size());
    for (String line : overview.damage()) {
      writeText(out, line);
    }
    out.writeInt(overview.processes());
    out.writeInt(overview.threads());
    out.writeLong(overview.start());
    out.writeLong(overview.end());
    out.writeLong(overview.extent().from());
    out.writeLong(overview.extent().to());
    out.writeLong(overview.arrowBytes());
    out.writeLong(overview.backwardArrows());
    writeViewMaps(out, overview.viewMaps());
    writeBytes(out, RunDetailsCodec.encode(overview.details()));
    out.writeInt(checksum(bytes.toByteArray(), bytes.size()));
    try (OutputStream file = PrivateFiles.newOutputStream(folder.resolve(IndexLayout.OVERVIEW))) {
      bytes.writeTo(file);
    }
  }

  static OverviewFile read(Path folder) throws IOException {
    Path file = folder.resolve(IndexLayout.OVERVIEW);
    ByteBuffer in = ByteBuffer.wrap(Files.readAllBytes(file));
    int length = in.limit() - Integer.BYTES;
    if (length <= 0 || in.getInt(length) != checksum(in.array(), length)) {
      throw new IOException(file + ": wrong checksum");
    }
    BitSet parts = BitSet.valueOf(readLongs(in));
    int infoStores = in.getInt();
    int[] categoryOf = Arrays.stream(readLongs(in)).mapToInt(number -> (int) number).toArray();
    String format = readText(in);
    String version = readText(in);
    List<Timeline> timelines = new ArrayList<>();
    for (long pair : readLongs(in)) {
      timelines.add(new Timeline((int) (pair >> 32), (int) pair));
    }
    List<Category> categories = new ArrayList<>();
    List<Tally> totals = new ArrayList<>();
    for (int i = 0, count = in.getInt(); i < count; i++) {
      categories.add(
          new Category(
              readText(in),
              Shape.values()[in.get()],
              in.getInt(),
              readText(in),
              new InfoFormat(readText(in), in.getInt()),
              Paradigm.values()[in.get()],
              new SourceLine(readText(in), in.getInt())));
      long[] n = readLongs(in);
      totals.add(new Tally(i, n[0], n[1], n[2], n[3], n[4], n[5]));
    }
    Map<Oddity, Long> oddities = new EnumMap<>(Oddity.class);
    for (Oddity kind : Oddity.values()) {
      oddities.put(kind, in.getLong());
    }
    List<String> damage = new ArrayList<>();
    for (int left = in.getInt(); left > 0; left--) {
      damage.add(readText(in));
    }
    Overview overview =
        new Overview(
            format,
            version,
            List.copyOf(timelines),
            List.copyOf(categories),
            List.copyOf(totals),
            in.getInt(),
            in.getInt(),
            in.getLong(),
            in.getLong(),
            new TimeRange(in.getLong(), in.getLong()),
            in.getLong(),
            in.getLong(),
            Map.copyOf(oddities),
            List.copyOf(damage),
            readViewMaps(in),
            RunDetailsCodec.decode(readBytes(in)));
    return new OverviewFile(overview, parts, infoStores, categoryOf);
  }

  private static void writeViewMaps(DataOutputStream out, List<ViewMap> maps) throws IOException {
    out.writeInt(maps.size());
    for (ViewMap map : maps) {
      writeText(out, map.title());
      out.writeInt(map.rows().size());
      for (ViewMap.Row row : map.rows()) {
        writeText(out, row.label());
        writeLongs(out, row.timelines().stream().mapToLong(Integer::longValue).toArray());
      }
    }
  }

  private static List<ViewMap> readViewMaps(ByteBuffer in) {
    List<ViewMap> maps = new ArrayList<>();
    for (int mapsLeft = in.getInt(); mapsLeft > 0; mapsLeft--) {
      String title = readText(in);
      List<ViewMap.Row> rows = new ArrayList<>();
      for (int rowsLeft = in.getInt(); rowsLeft > 0; rowsLeft--) {
        rows.add(
            new ViewMap.Row(
                readText(in), Arrays.stream(readLongs(in)).mapToObj(t -> (int) t).toList()));
      }
      maps.add(new ViewMap(title, rows));
    }
    return List.copyOf(maps);
  }

  private static int checksum(byte[] bytes, int length) {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes, 0, length);
    return (int) checksum.getValue();
  }

  private static void writeText(DataOutputStream out, String text) throws IOException {
    writeBytes(out, text.getBytes(StandardCharsets.UTF_8));
  }

  private static void writeBytes(DataOutputStream out, byte[] bytes) throws IOException {
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  private static String readText(ByteBuffer in) {
    return new String(readBytes(in), StandardCharsets.UTF_8);
  }

  private static byte[] readBytes(ByteBuffer in) {
    byte[] bytes = new byte[in.getInt()];
    in.get(bytes);
    return bytes;
  }

  private static void writeLongs(DataOutputStream out, long... values) throws IOException {
    out.writeInt(values.length);
    for (long value : values) {
      out.writeLong(value);
    }
  }

  private static long[] readLongs(ByteBuffer in) {
    long[] values = new long[in.getInt()];
    for (int i = 0; i < values.length; i++) {
      values[i] = in.getLong();
    }
    return values;
  }
}
