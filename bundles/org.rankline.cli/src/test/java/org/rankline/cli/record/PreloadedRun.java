package org.rankline.cli.record;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.rankline.cli.CommandResult;

/** Runs a program with the library preloaded by hand, and reads the folder that it leaves. */
public final class PreloadedRun {
  public static final Path PROGRAMS =
      Path.of(System.getProperty("rankline.root"), "testdata/recorder");

  private static final Map<String, String> LIBRARIES = new ConcurrentHashMap<>();

  private final Path folder;
  private final String mpi;

  public PreloadedRun(Path folder, String mpi) {
    Recordings.needFile("/usr/bin/mpicc." + mpi);
    this.folder = folder;
    this.mpi = mpi;
  }

  /** Builds a file of testdata as {@code ./p}. */
  PreloadedRun program(String name) throws IOException {
    return build("$MPICC '" + PROGRAMS.resolve(name) + "' -o p");
  }

  /** Builds {@code ./p} from statements that run between MPI_Init and MPI_Finalize. */
  PreloadedRun body(String statements) throws IOException {
    return source(
        """
        int main(void) {
          int me, x = 0, found = 0;
          MPI_Init(0, 0);
          MPI_Comm_rank(W, &me);
          %s
          return MPI_Finalize();
        }
        """
            .formatted(statements));
  }

  /** Builds {@code ./p}. {@code W} is the world, and {@code NONE} an ignored status. */
  PreloadedRun source(String text) throws IOException {
    StringBuilder source =
        new StringBuilder("#define W MPI_COMM_WORLD\n#define NONE MPI_STATUS_IGNORE\n");
    for (String name : "mpi pthread signal stdio stdlib sys/resource sys/wait unistd".split(" ")) {
      source.append("#include <").append(name).append(".h>\n");
    }
    Files.writeString(folder.resolve("p.c"), source + text);
    return build("$MPICC -pthread p.c -o p");
  }

  public PreloadedRun build(String script) throws IOException {
    succeed(script);
    return this;
  }

  /** Runs a script in which {@code $RUN} is mpiexec, and {@code $REC} preloads the library. */
  public CommandResult run(String script) throws IOException {
    String variables =
        """
        export MPICC='mpicc.%1$s -g' RUN=mpiexec.%1$s RANKLINE_TRACE_DIR=$PWD/ranks LIBRARY='%2$s'
        export OMPI_MCA_mpi_yield_when_idle=1 OMPI_MCA_pml=ob1 OMPI_MCA_odls_base_sigkill_timeout=0
        cp "$LIBRARY" recorder.so
        REC='env LD_PRELOAD=./recorder.so'
        set -e
        """
            .formatted(mpi, LIBRARIES.computeIfAbsent(mpi, this::library));
    return Recordings.finish(Recordings.script(folder, variables + script), folder);
  }

  /** As {@link #run}, and returns the output. */
  public String succeed(String script) throws IOException {
    CommandResult said = run(script);
    assertEquals(0, said.status(), said.err());
    return said.out().strip();
  }

  private String library(String name) {
    Recordings.prepare(folder, name);
    Path none = folder.resolve("none.rankline");
    return Recordings.run(
            folder,
            "record",
            "-o",
            none,
            "--mpicc",
            "mpicc." + name,
            "--",
            "printenv",
            "LD_PRELOAD")
        .out()
        .strip();
  }

  CommandResult ask(String command, String... options) {
    Stream<Object> words = Stream.of(command, folder.resolve("ranks"));
    CommandResult said = Recordings.run(folder, Stream.concat(words, Stream.of(options)).toArray());
    assertEquals(0, said.status(), said.err());
    return said;
  }

  /** The rows of {@code dump} that begin so, each in its ten columns. */
  List<String[]> rows(String start) {
    return ask("dump")
        .out()
        .lines()
        .filter(row -> row.startsWith(start))
        .map(row -> row.split(",", 10))
        .toList();
  }

  /** How many arrows there are of each "sender>receiver tag bytes". */
  Map<String, Integer> messages() {
    Map<String, Integer> counts = new TreeMap<>();
    for (String[] row : rows("arrow,")) {
      counts.merge(row[2] + ">" + row[6] + " " + row[7] + " " + row[8], 1, Integer::sum);
    }
    return counts;
  }

  /** How often the profile says that a call was made. */
  long count(String call) {
    JsonObject profile = JsonParser.parseString(ask("profile", "--json").out()).getAsJsonObject();
    return profile.getAsJsonArray("categories").asList().stream()
        .map(JsonElement::getAsJsonObject)
        .filter(category -> category.get("name").getAsString().equals(call))
        .mapToLong(category -> category.get("count").getAsLong())
        .sum();
  }

  /** The length of all the ranks' files. */
  long bytes() throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve("ranks"))) {
      return files.mapToLong(file -> file.toFile().length()).sum();
    }
  }
}
