package org.rankline.bench.file;

import com.google.gson.stream.JsonToken;
import com.google.gson.stream.JsonWriter;
import com.google.gson.stream.MalformedJsonException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.rankline.bench.Result;
import org.rankline.core.AtomicFiles;
import org.rankline.core.Failures;

/** Result files: versioned JSON with the raw timings. docs/benchmarks.md describes them. */
public final class ResultFile {
  /** The value of a result file's first field, {@code format}. */
  public static final String FORMAT = "rankline-result";

  private static final long MAX_BYTES = 256L << 20;

  private ResultFile() {}

  /** Reads a result file, or a bare {@code {"reports": [...]}}. */
  public static Result read(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new IOException(file + ": is a folder");
    }
    if (Files.size(file) > MAX_BYTES) {
      throw new IOException(file + ": is larger than 256 MiB, the limit for a result file");
    }
    try (InputStream in = Files.newInputStream(file)) {
      return read(file, in);
    }
  }

  /** The same for a stream, which has that name in messages. */
  static Result read(Path name, InputStream in) throws IOException {
    Reader text = new InputStreamReader(in, StandardCharsets.UTF_8.newDecoder());
    try {
      return bind(new JsonInput(name, text)).toResult();
    } catch (IllegalArgumentException e) {
      throw new IOException(name + ": " + e.getMessage(), e);
    } catch (CharacterCodingException e) {
      throw new IOException(name + ": is not UTF-8 text; a result file is JSON, saved as UTF-8", e);
    }
  }

  private static StoredResult bind(JsonInput json) throws IOException {
    try {
      json.expect(JsonToken.BEGIN_OBJECT, "a result file, which is a JSON object with \"reports\"");
      StoredResult stored = ResultBinding.ADAPTER.read(json);
      json.expect(JsonToken.END_DOCUMENT, "the end of the file");
      return stored;
    } catch (EOFException e) {
      throw json.error(json.getPath().equals("$") ? "the file is empty" : "the file is cut off");
    } catch (MalformedJsonException e) {
      throw json.error("not valid JSON");
    } catch (RuntimeException e) {
      // Gson wraps what a record's constructor throws.
      if (e.getCause() instanceof IllegalArgumentException refusal) {
        throw json.error(Failures.describe(refusal));
      }
      throw e;
    }
  }

  /** Writes the file atomically. */
  public static void write(Path file, Result result) throws IOException {
    AtomicFiles.write(
        file,
        out -> {
          OutputStreamWriter text = new OutputStreamWriter(out, StandardCharsets.UTF_8);
          JsonWriter json = new JsonWriter(text);
          json.setIndent(" ");
          json.setSerializeNulls(false);
          ResultBinding.ADAPTER.write(json, StoredResult.of(result));
          text.append('\n').flush();
        });
  }
}
