package org.rankline.trace.formats.recording.symbols;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.rankline.trace.SourceLine;
import org.rankline.trace.formats.recording.container.FileBytes;

/**
 * The stored form of symbols. Numbers are big-endian, of 4 bytes unless marked. A text is its
 * number, from 0; at its first use, its length and its bytes in UTF-8 follow.
 *
 * <pre>
 * file     version, count, binary...
 * binary   text path, text build id, size (8), modified (8), outcome, count, address...
 * address  address (8), count, and so many times: text function, text file, line
 * </pre>
 */
final class SymbolsFile {
  private static final int VERSION = 1;
  private static final int MOST_BYTES = 1 << 28;
  private static final int MOST_TEXT_BYTES = 1 << 16;

  private final ByteBuffer in;
  private final List<String> texts = new ArrayList<>();

  private SymbolsFile(ByteBuffer in) {
    this.in = in;
  }

  static byte[] write(Map<Binary, Resolved> binaries) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    Map<String, Integer> numbers = new HashMap<>();
    Map<Binary, Resolved> sorted = new TreeMap<>(Comparator.comparing(Binary::toString));
    sorted.putAll(binaries);
    out.writeInt(VERSION);
    out.writeInt(sorted.size());
    for (Map.Entry<Binary, Resolved> entry : sorted.entrySet()) {
      write(entry.getKey().path(), numbers, out);
      write(entry.getKey().buildId(), numbers, out);
      out.writeLong(entry.getKey().size());
      out.writeLong(entry.getKey().modified());
      out.writeInt(entry.getValue().outcome().ordinal());
      out.writeInt(entry.getValue().symbols().size());
      for (Map.Entry<Long, List<Symbol>> at : entry.getValue().symbols().entrySet()) {
        out.writeLong(at.getKey());
        out.writeInt(at.getValue().size());
        for (Symbol symbol : at.getValue()) {
          write(symbol.function(), numbers, out);
          write(symbol.source().file(), numbers, out);
          out.writeInt(symbol.source().line());
        }
      }
    }
    return bytes.toByteArray();
  }

  private static void write(String text, Map<String, Integer> numbers, DataOutputStream out)
      throws IOException {
    Integer known = numbers.putIfAbsent(text, numbers.size());
    out.writeInt(known == null ? numbers.size() - 1 : known);
    if (known == null) {
      byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
      out.writeInt(Math.min(bytes.length, MOST_TEXT_BYTES));
      out.write(bytes, 0, Math.min(bytes.length, MOST_TEXT_BYTES));
    }
  }

  static Map<Binary, Resolved> read(FileBytes file) throws IOException {
    if (file.size() > MOST_BYTES) {
      throw new IOException("it is larger than " + (MOST_BYTES >> 20) + " MiB");
    } else if (file.isAltered()) {
      throw new IOException("its checksum is wrong");
    }
    try {
      return new SymbolsFile(file.read(0, MOST_BYTES)).binaries();
    } catch (BufferUnderflowException e) {
      throw new IOException("byte " + file.size() + ": it is cut off", e);
    }
  }

  private Map<Binary, Resolved> binaries() throws IOException {
    if (in.getInt() != VERSION) {
      throw new IOException("byte 0: it is damaged, or of a later release");
    }
    Resolved.Outcome[] outcomes = Resolved.Outcome.values();
    Map<Binary, Resolved> binaries = new HashMap<>();
    for (int left = number(0, Integer.MAX_VALUE); left > 0; left--) {
      Binary binary = new Binary(text(), text(), in.getLong(), in.getLong());
      binaries.put(binary, new Resolved(outcomes[number(0, outcomes.length - 1)], addresses()));
    }
    return binaries;
  }

  private Map<Long, List<Symbol>> addresses() throws IOException {
    Map<Long, List<Symbol>> addresses = new HashMap<>();
    for (int left = number(0, Integer.MAX_VALUE); left > 0; left--) {
      List<Symbol> symbols = new ArrayList<>(1);
      addresses.put(in.getLong(), symbols);
      for (int frames = number(1, Integer.MAX_VALUE); frames > 0; frames--) {
        symbols.add(new Symbol(text(), new SourceLine(text(), number(0, Integer.MAX_VALUE))));
      }
    }
    return addresses;
  }

  private String text() throws IOException {
    int number = number(0, texts.size());
    if (number == texts.size()) {
      byte[] bytes = new byte[number(0, MOST_TEXT_BYTES)];
      in.get(bytes);
      texts.add(new String(bytes, StandardCharsets.UTF_8));
    }
    return texts.get(number);
  }

  private int number(int least, int most) throws IOException {
    int number = in.getInt();
    if (number < least || number > most) {
      throw new IOException(
          "byte " + (in.position() - Integer.BYTES) + ": a number is out of range");
    }
    return number;
  }
}
