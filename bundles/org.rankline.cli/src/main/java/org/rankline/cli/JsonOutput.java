package org.rankline.cli;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.PrintWriter;
import org.rankline.trace.Times;

/** The JSON that commands print: one indented object, and a line end. */
final class JsonOutput {
  /** Writes an object's members. */
  interface Members {
    void write(JsonWriter json) throws IOException;
  }

  private JsonOutput() {}

  static void print(PrintWriter out, Members members) throws IOException {
    JsonWriter json = new JsonWriter(out);
    json.setIndent("  ");
    members.write(json.beginObject());
    json.endObject();
    out.println();
  }

  /** A member of exact seconds, without an exponent. */
  static void seconds(JsonWriter json, String name, long nanos) throws IOException {
    json.name(name).jsonValue(Times.seconds(nanos).toPlainString());
  }
}
