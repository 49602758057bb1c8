package org.rankline.cli.output;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.SourceLine;
import org.rankline.trace.analysis.report.ResultTable;
import org.rankline.trace.model.Times;

/** The JSON that commands print: one indented object, and a line end. */
public final class JsonOutput {
  /** Writes an object's members. */
  public interface Members {
    void write(JsonWriter json) throws IOException;
  }

  /** Gathers the many tiny writes, each of which would take the locks of the JDK's writers. */
  private static final class Batches extends Writer {
    private final char[] batch = new char[1 << 13];
    private final Writer out;
    private int size;

    Batches(Writer out) {
      this.out = out;
    }

    @Override
    public void write(int character) throws IOException {
      if (size == batch.length) {
        flush();
      }
      batch[size++] = (char) character;
    }

    @Override
    public void write(String text, int from, int length) throws IOException {
      if (length > batch.length - size) {
        flush();
        out.write(text, from, length);
      } else {
        text.getChars(from, from + length, batch, size);
        size += length;
      }
    }

    @Override
    public void write(char[] text, int from, int length) throws IOException {
      write(new String(text, from, length));
    }

    @Override
    public void flush() throws IOException {
      out.write(batch, 0, size);
      size = 0;
    }

    @Override
    public void close() throws IOException {
      flush();
    }
  }

  private JsonOutput() {}

  public static void print(PrintWriter out, Members members) throws IOException {
    Batches batches = new Batches(out);
    JsonWriter json = new JsonWriter(batches);
    json.setIndent("  ");
    members.write(json.beginObject());
    json.endObject();
    batches.flush();
    out.println();
  }

  /** A member that is an array with an object for each row. */
  public static void table(JsonWriter json, String name, ResultTable table) throws IOException {
    json.name(name).beginArray();
    for (Object[] row : table.rows()) {
      object(json, table.columns(), row);
    }
    json.endArray();
  }

  /** An object of a table's cells. A flag is written only where it is set. */
  public static void object(JsonWriter json, List<String> names, @Nullable Object... cells)
      throws IOException {
    json.beginObject();
    for (int i = 0; i < cells.length; i++) {
      if (cells[i] instanceof String text) {
        json.name(names.get(i)).value(text);
      } else if (cells[i] instanceof BigDecimal number) {
        json.name(names.get(i)).jsonValue(number.toPlainString());
      } else if (cells[i] instanceof ResultTable inner) {
        table(json, names.get(i), inner);
      } else if (!Boolean.FALSE.equals(cells[i])) {
        json.name(names.get(i)).jsonValue(String.valueOf(cells[i]));
      }
    }
    json.endObject();
  }

  public static void strings(JsonWriter json, String name, List<String> texts) throws IOException {
    json.name(name).beginArray();
    for (String text : texts) {
      json.value(text);
    }
    json.endArray();
  }

  /** The members {@code file} and {@code line}, as far as they are known. */
  public static void source(JsonWriter json, SourceLine source) throws IOException {
    if (!source.file().isEmpty()) {
      json.name("file").value(source.file());
    }
    if (source.line() > 0) {
      json.name("line").value(source.line());
    }
  }

  /** A member of exact seconds, without an exponent. */
  public static void seconds(JsonWriter json, String name, long nanos) throws IOException {
    json.name(name).jsonValue(Times.seconds(nanos).toPlainString());
  }
}
