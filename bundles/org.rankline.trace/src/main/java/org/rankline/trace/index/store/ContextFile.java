package org.rankline.trace.index.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.Frame;
import org.rankline.trace.SourceLine;
import org.rankline.trace.model.Contexts;

/**
 * The contexts of an index. Its words are: their count; for each of the reader's numbers, which
 * sites hold, the final one; for each context a pair of parent and frame; and the length and the
 * bytes of the texts and frames.
 */
public final class ContextFile {
  private final LongFile file;
  private @Nullable Contexts contexts;

  ContextFile(LongFile file) {
    this.file = file;
  }

  public static void write(
      Path folder, int[] numbers, List<Frame> frames, int[] parents, int[] frameOf)
      throws IOException {
    try (LongFileWriter out = new LongFileWriter(folder.resolve(IndexLayout.CONTEXTS))) {
      out.write(numbers.length);
      for (int number : numbers) {
        out.write(number);
      }
      for (int context = 0; context < parents.length; context++) {
        out.write(IndexLayout.pair(parents[context], frameOf[context]));
      }
      PackedBytes packed = pack(frames);
      int words = (packed.length() + Long.BYTES - 1) / Long.BYTES;
      ByteBuffer bytes = ByteBuffer.wrap(Arrays.copyOf(packed.array(), words * Long.BYTES));
      out.write(words);
      while (bytes.hasRemaining()) {
        out.write(bytes.getLong());
      }
      out.finish();
    }
  }

  /** A text is its number among those so far, and is spelled out where it is new. */
  private static PackedBytes pack(List<Frame> frames) {
    Map<String, Integer> texts = new HashMap<>();
    PackedBytes out = new PackedBytes().add(frames.size());
    for (Frame frame : frames) {
      for (String text : List.of(frame.function(), frame.module(), frame.source().file())) {
        Integer known = texts.putIfAbsent(text, texts.size());
        if (known == null) {
          out.add(texts.size() - 1).addText(text);
        } else {
          out.add(known);
        }
      }
      out.add(frame.source().line()).add(frame.kind().ordinal()).add(frame.inlined() ? 1 : 0);
    }
    return out;
  }

  /** The final number of a context that the reader gave. */
  public int number(int readers) {
    return (int) file.get(1 + readers);
  }

  /** Reads them when they are first wanted. */
  public synchronized Contexts contexts() {
    if (contexts == null) {
      int count = (int) file.get(0);
      int[] parents = new int[count];
      int[] frameOf = new int[count];
      for (int context = 0; context < count; context++) {
        long pair = file.get(1L + count + context);
        parents[context] = (int) (pair >>> Integer.SIZE);
        frameOf[context] = (int) pair;
      }
      contexts = new Contexts(frames(1 + 2L * count), parents, frameOf);
    }
    return contexts;
  }

  private List<Frame> frames(long at) {
    ByteBuffer bytes = ByteBuffer.allocate((int) file.get(at) * Long.BYTES);
    while (bytes.hasRemaining()) {
      bytes.putLong(file.get(++at));
    }
    PackedBytes.Reader in = new PackedBytes.Reader(bytes.array());
    Frame.Kind[] kinds = Frame.Kind.values();
    List<String> texts = new ArrayList<>();
    List<Frame> frames = new ArrayList<>();
    for (long left = in.number(); left > 0; left--) {
      frames.add(
          new Frame(
              text(in, texts),
              text(in, texts),
              new SourceLine(text(in, texts), (int) in.number()),
              in.among(kinds),
              in.number() != 0));
    }
    return Collections.unmodifiableList(frames);
  }

  private static String text(PackedBytes.Reader in, List<String> texts) {
    int number = (int) in.number();
    if (number == texts.size()) {
      texts.add(in.text());
    }
    return texts.get(number);
  }
}
