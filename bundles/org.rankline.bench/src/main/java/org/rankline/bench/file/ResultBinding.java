package org.rankline.bench.file;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.TypeAdapter;
import com.google.gson.TypeAdapterFactory;
import com.google.gson.reflect.TypeToken;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.rankline.bench.RunInfo;
import org.rankline.bench.file.StoredResult.Version;

/**
 * Sets Gson up for result files. By itself it would take a number for a text, and null for
 * anything. These adapters refuse that, and so must be given a {@link JsonInput} to read from.
 */
final class ResultBinding implements TypeAdapterFactory {
  static final TypeAdapter<StoredResult> ADAPTER =
      new GsonBuilder()
          .registerTypeAdapterFactory(new ResultBinding())
          .registerTypeAdapter(String.class, adapter(JsonInput::text, JsonWriter::value))
          .registerTypeAdapter(Boolean.class, adapter(JsonInput::flag, JsonWriter::value))
          .registerTypeAdapter(
              Long.class, verbatim(in -> in.whole(0, Long.MAX_VALUE), Object::toString))
          .registerTypeAdapter(
              Integer.class, verbatim(in -> (int) in.whole(0, Integer.MAX_VALUE), Object::toString))
          .registerTypeAdapter(double[].class, verbatim(JsonInput::times, Arrays::toString))
          .registerTypeAdapter(
              Version.class, verbatim(ResultBinding::version, at -> Long.toString(at.number())))
          .registerTypeAdapter(
              RunInfo.Status.class,
              adapter(ResultBinding::status, (out, status) -> out.value(status.id())))
          .create()
          .getAdapter(StoredResult.class);

  private interface Writing<T> {
    void write(JsonWriter out, T value) throws IOException;
  }

  private ResultBinding() {}

  @Override
  @SuppressWarnings("unchecked") // The adapter of a list is made for that type's elements.
  public <T> TypeAdapter<T> create(Gson gson, TypeToken<T> type) {
    TypeAdapter<T> usual = gson.getDelegateAdapter(this, type);
    if (type.getRawType() == List.class) {
      Type of = ((ParameterizedType) type.getType()).getActualTypeArguments()[0];
      TypeAdapter<?> element = gson.getAdapter(TypeToken.get(of));
      return adapter(in -> (T) in.list(element::read), usual::write);
    }
    return adapter(
        in -> {
          in.expect(JsonToken.BEGIN_OBJECT, "an object");
          return usual.read(in);
        },
        usual::write);
  }

  private static Version version(JsonInput in) throws IOException {
    long number = in.whole(1, Integer.MAX_VALUE);
    if (number > Version.CURRENT.number()) {
      throw in.error("the file has version " + number + "; open it with a newer Rankline");
    }
    return new Version(number);
  }

  private static RunInfo.Status status(JsonInput in) throws IOException {
    String id = in.text();
    return Arrays.stream(RunInfo.Status.values())
        .filter(status -> status.id().equalsIgnoreCase(id))
        .findFirst()
        .orElseThrow(() -> in.error("unknown status \"" + id + "\""));
  }

  /** For numbers, and for lists of them that stay on one line. */
  private static <T> TypeAdapter<T> verbatim(JsonInput.Part<T> reading, Function<T, String> json) {
    return adapter(reading, (out, value) -> out.jsonValue(json.apply(value)));
  }

  private static <T> TypeAdapter<T> adapter(JsonInput.Part<T> reading, Writing<T> writing) {
    return new TypeAdapter<>() {
      @Override
      public T read(JsonReader in) throws IOException {
        return reading.read((JsonInput) in);
      }

      @Override
      public void write(JsonWriter out, @Nullable T value) throws IOException {
        if (value == null) {
          out.nullValue();
        } else {
          writing.write(out, value);
        }
      }
    };
  }
}
