package org.rankline.trace.mpi;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The rows of {@code calls.tsv}: every function of MPI 4.1, and those that it has removed. */
public final class MpiCalls {
  private static final String LARGE = "_c";
  private static final Pattern SPELLING =
      Pattern.compile("p?(mpi_\\w+?)(_c)?(_f08(ts)?|_fts|_f)?(_large)?_*\\s*(\\(.*)?");

  private static final List<MpiCall> ALL = read();
  private static final Map<String, MpiCall> BY_LOWER_CASE = new HashMap<>();
  private static final Map<Integer, MpiCall> BY_ID = new HashMap<>();

  static {
    for (MpiCall call : ALL) {
      BY_LOWER_CASE.put(call.name().toLowerCase(Locale.ROOT), call);
      call.wrapper().ifPresent(wrapper -> BY_ID.put(wrapper.id(), call));
    }
  }

  private MpiCalls() {}

  /** In the table's order. */
  public static List<MpiCall> all() {
    return ALL;
  }

  /** The call with exactly this name in C, such as {@code MPI_Send} or {@code MPI_Send_c}. */
  public static Optional<MpiCall> named(String name) {
    return spelled(name)
        .filter(call -> name.equals(call.name()) || name.equals(call.name() + LARGE));
  }

  /**
   * The call that a tracer means by a name such as {@code MPI_Send()}, {@code MPI_SEND}, {@code
   * PMPI_Send} or {@code mpi_send_f08_}. A name that only begins like one, such as {@code
   * mpi_halo_exchange}, is none.
   */
  public static Optional<MpiCall> spelled(String name) {
    Matcher matcher = SPELLING.matcher(name.strip().toLowerCase(Locale.ROOT));
    return Optional.ofNullable(matcher.matches() ? BY_LOWER_CASE.get(matcher.group(1)) : null);
  }

  /**
   * The call that the oldest formats mean by capitals with no prefix, such as {@code SEND}. In a
   * trace whose calls have their prefix, such a name is the user's.
   */
  public static Optional<MpiCall> bare(String name) {
    return name.equals(name.toUpperCase(Locale.ROOT))
        ? Optional.ofNullable(BY_LOWER_CASE.get("mpi_" + name.strip().toLowerCase(Locale.ROOT)))
        : Optional.empty();
  }

  /**
   * The name of the call that has a code in recordings: twice its id, and one more for its form
   * with large counts. Empty for a call that a later release has added.
   */
  public static Optional<String> nameOfCode(int code) {
    return Optional.ofNullable(BY_ID.get(code >> 1))
        .map(call -> code % 2 == 0 ? call.name() : call.name() + LARGE);
  }

  private static List<MpiCall> read() {
    try (InputStream in = Objects.requireNonNull(MpiCalls.class.getResourceAsStream("calls.tsv"))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .filter(line -> line.startsWith("MPI_"))
          .map(line -> parse(line.split("\t")))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static MpiCall parse(String[] row) {
    Optional<MpiCall.Wrapper> wrapper = Optional.empty();
    if (row.length > 5) {
      List<String> parameters = row[7].isEmpty() ? List.of() : List.of(row[7].split(", "));
      wrapper =
          Optional.of(new MpiCall.Wrapper(Integer.parseInt(row[5]), row[6], parameters, row[8]));
    }
    return new MpiCall(
        row[0],
        MpiCall.Family.valueOf(row[1]),
        MpiCall.Role.valueOf(row[2]),
        MpiCall.Mode.valueOf(row[3]),
        Integer.decode(row[4]),
        wrapper);
  }
}
