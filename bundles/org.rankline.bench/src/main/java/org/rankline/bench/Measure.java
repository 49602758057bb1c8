package org.rankline.bench;

import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.rankline.bench.Series.Source;

/**
 * What a table measures. Two tables can be compared if their measures do not differ.
 *
 * @param operation the same for the titles that Rankline, OSU and IMB give to one pattern
 * @param settings as far as they are known; one that only one side has is no difference
 */
public record Measure(String operation, Map<Setting, String> settings) {
  /** The value of {@link Setting#CALLS} for collectives that may overlap. */
  public static final String BACK_TO_BACK = "back to back";

  /** The value of {@link Setting#CALLS} for collectives that are timed one by one, as in OSU. */
  public static final String SEPARATED = "barrier after each call";

  /** The value of {@link Setting#BUFFERS} unless a table says otherwise. */
  public static final String HOST_BUFFERS = "host to host";

  private static final Pattern ACCELERATOR = Pattern.compile("(?i)-(CUDA|ROCM|OPENACC|SYCL)\\b");
  private static final Pattern REDUCTION = Pattern.compile("(?i)reduc|accum|scan|fetch|swap");
  private static final Pattern WINDOW = Pattern.compile("(?i)window (\\d+)");

  /** What changes the figures of an operation, and is printed with them. */
  public enum Setting {
    BUFFERS("buffers"),
    GROUPS("numbers of groups"),
    GROUP("groups"),
    RANKS("numbers of ranks"),
    WINDOW("window sizes"),
    MODE("modes"),
    DATATYPE("datatypes"),
    WINDOW_CREATION("kinds of window"),
    SYNCHRONIZATION("synchronization"),
    SENDERS("senders"),
    RECEIVERS("receivers"),
    PARTITIONS("partitions"),
    OPTIONS("options"),
    CALLS("timing methods"),
    TIME_OF("times"),
    VARIANT("variants");

    private final String words;

    Setting(String words) {
      this.words = words;
    }
  }

  /** The patterns that several programs measure, with the letters of their titles. */
  private enum Shared {
    PING_PONG("pingpong|osu(mpi)?latency"),
    STREAM("(windowed|oneway)?stream|uniband|osu(mpi)?bandwidth"),
    BOTH_WAYS("bothdirections|bidirectional(stream)?|biband|osu(mpi)?bidirectionalbandwidth"),
    MANY_PAIRS("(many|multi)pairs?(stream)?|osu(mpi)?multiplebandwidth(messagerate)?"),
    BISECTION("bisection"),
    RING("ring(exchange)?"),
    BROADCAST("broadcast|bcast|osu(mpi)?broadcastlatency"),
    ALLREDUCE("allreduce|osu(mpi)?allreducelatency"),
    ALL_TO_ALL("alltoall|osu(mpi)?alltoallpersonalizedexchangelatency"),
    BARRIER("barrier|osu(mpi)?barrierlatency");

    private static final List<Shared> PAIRED = List.of(PING_PONG, STREAM, BOTH_WAYS);
    private static final List<Shared> WINDOWED = List.of(STREAM, BOTH_WAYS, MANY_PAIRS, BISECTION);
    private static final List<Shared> COLLECTIVE = List.of(BROADCAST, ALLREDUCE, ALL_TO_ALL);

    private final Pattern titles;

    Shared(String titles) {
      this.titles = Pattern.compile(titles);
    }

    static Optional<Shared> named(String name, int ranks) {
      String letters = name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\d]", "");
      if (ranks > 2 && letters.matches("uniband|biband")) {
        return Optional.of(letters.equals("uniband") ? MANY_PAIRS : BISECTION);
      }
      return List.of(values()).stream().filter(s -> s.titles.matcher(letters).matches()).findAny();
    }
  }

  /** Copies the map. */
  public Measure {
    Map<Setting, String> ordered = new EnumMap<>(Setting.class);
    ordered.putAll(settings);
    settings = Collections.unmodifiableMap(ordered);
  }

  /** The measure of a table: the settings that it states, and those that its program implies. */
  public static Measure of(
      String title, Source source, OptionalInt pes, Map<Setting, String> stated) {
    Map<Setting, String> all = new EnumMap<>(Setting.class);
    all.putAll(stated);
    pes.ifPresent(ranks -> all.put(Setting.RANKS, Integer.toString(ranks)));
    Matcher accelerator = ACCELERATOR.matcher(title);
    all.putIfAbsent(Setting.BUFFERS, accelerator.find() ? "device" : HOST_BUFFERS);
    boolean onHost = all.get(Setting.BUFFERS).equals(HOST_BUFFERS);
    String name = (onHost ? accelerator.replaceAll("") : title).strip();
    all.putIfAbsent(Setting.OPTIONS, "none");
    if (!REDUCTION.matcher(name).find()) {
      all.putIfAbsent(Setting.DATATYPE, "MPI_CHAR");
    }
    all.replace(Setting.DATATYPE, "MPI_BYTE", "MPI_CHAR");

    // A title of the user's own may go on after the pattern, as in "Stream, window 16".
    String[] parts = name.split("[,:(]", 2);
    Optional<Shared> shared = Shared.named(parts[0], pes.orElse(0));
    if (shared.isEmpty()) {
      return new Measure(name.toLowerCase(Locale.ROOT), all);
    }
    String variant = parts.length == 1 ? "" : parts[1].strip().toLowerCase(Locale.ROOT);
    if (variant.equals(SEPARATED)) {
      all.put(Setting.CALLS, SEPARATED);
    } else if (!variant.isEmpty()) {
      all.put(Setting.VARIANT, variant);
    }
    imply(shared.get(), source, variant, all);
    return new Measure(shared.get().name(), all);
  }

  private static void imply(
      Shared pattern, Source source, String variant, Map<Setting, String> all) {
    if (source == Source.OSU && Shared.PAIRED.contains(pattern)) {
      all.putIfAbsent(Setting.RANKS, "2");
    }
    if (Shared.WINDOWED.contains(pattern)) {
      Matcher window = WINDOW.matcher(variant);
      all.putIfAbsent(Setting.WINDOW, window.find() ? window.group(1) : "64");
    }
    if (!Shared.COLLECTIVE.contains(pattern)) {
      return;
    }
    boolean foreign = source == Source.OSU || source == Source.IMB;
    all.putIfAbsent(Setting.CALLS, foreign ? SEPARATED : BACK_TO_BACK);
    // Raw timings give either.
    if (source != Source.RESULT) {
      all.put(Setting.TIME_OF, foreign ? "mean of the ranks" : "slowest rank");
    }
    if (pattern == Shared.ALLREDUCE && !foreign && all.get(Setting.CALLS).equals(SEPARATED)) {
      all.putIfAbsent(Setting.DATATYPE, "MPI_INT");
    }
  }

  /** Whether this is one of the collectives that Rankline measures too. */
  public boolean collective() {
    return Shared.COLLECTIVE.stream().anyMatch(pattern -> pattern.name().equals(operation));
  }

  /** Whether nothing that is known of both tells the two apart. */
  public boolean matches(Measure other) {
    return operation.equals(other.operation) && differing(other).isEmpty();
  }

  /** In words, the first setting in which two measures of the same operation differ. */
  public Optional<String> difference(Measure other) {
    return differing(other)
        .filter(setting -> operation.equals(other.operation))
        .map(
            setting ->
                "different %s (%s against %s)"
                    .formatted(setting.words, settings.get(setting), other.settings.get(setting)));
  }

  private Optional<Setting> differing(Measure other) {
    for (Map.Entry<Setting, String> mine : settings.entrySet()) {
      String theirs = other.settings.get(mine.getKey());
      if (theirs != null && !theirs.equals(mine.getValue())) {
        return Optional.of(mine.getKey());
      }
    }
    return Optional.empty();
  }
}
