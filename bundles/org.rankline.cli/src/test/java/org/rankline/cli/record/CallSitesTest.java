package org.rankline.cli.record;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankline.core.Progress;
import org.rankline.trace.Frame;
import org.rankline.trace.formats.Formats;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.open.Traces;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.query.Samples;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.CounterTrack;
import org.rankline.trace.model.TimeRange;

/** The stacks that real programs call MPI from, and the regions of Fortran and Python. */
@Timeout(180)
@Execution(ExecutionMode.CONCURRENT)
class CallSitesTest {
  private static final String PYTHON = "/usr/bin/python3";

  /** The stack has its outermost frame first. */
  private record State(String name, long start, int depth, List<Frame> stack) {
    /** The call and the line of its innermost frame. */
    String site() {
      return stack.isEmpty() ? name : name + " " + stack.get(stack.size() - 1).source().brief();
    }
  }

  @TempDir Path folder;

  @Test
  void likeStacksAreToldApart() throws IOException {
    String told =
        new PreloadedRun(folder, "mpich")
            .succeed(
                """
                $MPICC -O2 -g -pthread -rdynamic '%1$s' -o p
                for i in 1 2; do $MPICC -O2 -g -shared -fPIC -DPLUGIN=$i '%1$s' -o $i.so; done
                $RUN -n 1 $REC ./p ./1.so ./2.so
                """
                    .formatted(PreloadedRun.PROGRAMS.resolve("call-sites.c")));
    assertEquals(2 * (4 + 31 + 4 + 2 + 2), told.lines().count());
    assertEquals(
        told,
        barriers(
            frame ->
                frame.source().file().endsWith("/call-sites.c") ? "" + frame.source().line() : ""));
  }

  @Test
  void pollsAndACallThatNeverReturnsHaveTheirLines() throws IOException {
    Files.writeString(
        folder.resolve("p.c"),
        """
        #include <mpi.h>
        #include <unistd.h>
        #define PROBE MPI_Iprobe(0, 0, MPI_COMM_SELF, &x, MPI_STATUS_IGNORE)
        int main(void) {
          int x;
          MPI_Init(0, 0);
          for (int i = 0; i < 100; i++) PROBE;
          for (int i = 0; i < 100; i++) PROBE;
          MPI_Barrier(MPI_COMM_SELF);
          for (int i = 0; i < 50000; i++) { PROBE; PROBE; PROBE; }
          ualarm(50000, 0);
          MPI_Recv(&x, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        }
        """);
    PreloadedRun run = new PreloadedRun(folder, "mpich");
    run.build("$MPICC -O2 -g p.c -o p").run("$RUN -n 1 $REC ./p");
    assertEquals(
        List.of(
            "MPI_Init p.c:6",
            "MPI_Iprobe p.c:7",
            "MPI_Iprobe p.c:8",
            "MPI_Barrier p.c:9",
            "MPI_Iprobe p.c:10",
            "MPI_Recv p.c:12"),
        states().stream()
            .filter(state -> state.name().startsWith("MPI_"))
            .map(State::site)
            .distinct()
            .toList());
    assertTrue(run.bytes() < 100_000, run.bytes() + " bytes");
  }

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "mpich"})
  void fortranHasItsOwnLinesAndRegions(String mpi) throws IOException {
    Recordings.needFile("/usr/bin/gfortran");
    Files.writeString(
        folder.resolve("p.f90"),
        """
        subroutine old(e)
          include 'mpif.h'
          integer :: e
          call MPI_Barrier(MPI_COMM_WORLD, e)
          e = 1
        end
        subroutine middle(e)
          use mpi
          integer :: e
          call MPI_Bcast(e, 1, MPI_INTEGER, 0, MPI_COMM_WORLD, i)
          e = 1
        end
        program p
          use mpi_f08
          use rankline
          integer :: e, x(4) = 0
          character(20) :: padded = 'solve'
          call rankline_begin('too early')
          call MPI_Init()
          call rankline_begin(padded)
          call old(e)
          call rankline_begin('Größe')
          call middle(e)
          call rankline_end('Größe')
          call rankline_end('solve')
          call MPI_Allreduce(MPI_IN_PLACE, x, 4, MPI_INTEGER, MPI_SUM, MPI_COMM_WORLD)
          call MPI_Finalize()
          call rankline_end('too late')
        end
        """);
    new PreloadedRun(folder, mpi)
        .succeed(
            """
            mpif90.%s -O2 -g '%s/rankline.f90' p.f90 -o p
            $RUN -n 1 ./p
            $RUN -n 1 $REC ./p
            """
                .formatted(mpi, includeFolder()));
    assertEquals(
        List.of(
            "0 MPI_Init p.f90:19",
            "0 solve",
            "1 MPI_Barrier p.f90:4",
            "1 Größe",
            "2 MPI_Bcast p.f90:10",
            "0 MPI_Allreduce p.f90:26",
            "0 MPI_Finalize p.f90:27"),
        states().stream().map(state -> state.depth() + " " + state.site()).toList());
  }

  /** Debian builds mpi4py for Open MPI only. The property lists more interpreters, with colons. */
  static Stream<Arguments> pythons() {
    return Stream.concat(
        Stream.of(Arguments.of("openmpi", PYTHON, "mpi4py")),
        Stream.of(System.getProperty("rankline.pythons", PYTHON).split(":"))
            .map(python -> Arguments.of("mpich", python, "ctypes")));
  }

  @ParameterizedTest
  @MethodSource("pythons")
  void pythonHasItsOwnStacksAndRegions(String mpi, String python, String binding)
      throws IOException {
    Recordings.needFile("/usr/lib/python3/dist-packages/mpi4py");
    String told =
        new PreloadedRun(folder, mpi)
            .succeed(
                """
                export PYTHONPATH='%1$s' PYTHONDONTWRITEBYTECODE=1
                '%2$s' -c 'import rankline; rankline.region("unrecorded")(len)("")'
                $RUN -n 1 $REC '%2$s' '%3$s' %4$s
                """
                    .formatted(
                        includeFolder(),
                        python,
                        PreloadedRun.PROGRAMS.resolve("call-sites.py"),
                        binding));
    assertEquals(20 + 7 + 3 + 2 + 10 + 3 + 1, told.lines().count());
    assertEquals(told, barriers(frame -> frame.function() + "@" + frame.source().brief()));
    List<String> regions =
        states().stream()
            .filter(state -> !state.name().startsWith("MPI_"))
            .map(state -> state.depth() + " " + state.name())
            .toList();
    assertEquals(List.of("0 outer", "1 décor", "1 décor", "2 décor"), regions.subList(0, 4));
    assertEquals(1 + 1 + 2 * 2 + 4 * 3, regions.size());
  }

  /** The expected values are those of the programs in the folder "mixed", whose builds are gone. */
  @Test
  void storedRecordingKeepsItsStacks() throws IOException {
    Path stored = PreloadedRun.PROGRAMS.resolve("mixed-v3.rankline");
    assertEquals(
        List.of(
            "MPI_Barrier stacks.c:17",
            "MPI_Barrier stacks.c:17",
            "MPI_Barrier stacks.py:8",
            "MPI_Finalize stacks.c:27",
            "MPI_Finalize stacks.c:27",
            "MPI_Finalize stacks.py:12",
            "MPI_Init stacks.c:23",
            "MPI_Init stacks.c:23",
            "MPI_Init_thread stacks.py:3",
            "meeting"),
        states(stored).stream().map(State::site).sorted().toList());
    try (Trace trace = open(stored);
        Query query = trace.query()) {
      assertEquals(List.of(), query.overview().warnings());
      Samples samples = query.samples(1);
      long nanos = 0;
      for (int i = 0; i < samples.count(); i++) {
        List<String> stack =
            query.contexts().stack(samples.context(i)).stream()
                .map(frame -> frame.function() + ":" + frame.source().line())
                .toList();
        nanos += stack.equals(List.of("main:26", "solve:16", "relax:12")) ? samples.weight(i) : 0;
      }
      assertEquals(0.3e9, nanos, 0.03e9);
      double[] resident =
          query.overview().counters().stream()
              .filter(track -> track.counter().unit().equals("B"))
              .mapToDouble(CounterTrack::max)
              .toArray();
      assertEquals(32 << 20, resident[1] - resident[0], 4 << 20);
    }
  }

  private String includeFolder() {
    return Recordings.run(folder, "record", "--include-dir").out().strip();
  }

  /** A line for each barrier, with a word for each frame that has one. */
  private String barriers(Function<Frame, String> word) throws IOException {
    return states().stream()
        .filter(state -> state.name().equals("MPI_Barrier"))
        .map(state -> state.stack().stream().map(word).filter(text -> !text.isEmpty()))
        .map(words -> words.collect(Collectors.joining(" ")))
        .collect(Collectors.joining("\n"));
  }

  private Trace open(Path path) throws IOException {
    return new Traces(Formats.all(), folder.resolve("index"), Long.MAX_VALUE)
        .open(path, Progress.NONE);
  }

  private List<State> states() throws IOException {
    return states(folder.resolve("ranks"));
  }

  private List<State> states(Path path) throws IOException {
    List<State> states = new ArrayList<>();
    try (Trace trace = open(path);
        Query query = trace.query()) {
      for (int timeline = 0; timeline < query.overview().timelines().size(); timeline++) {
        for (DrawableKind kind : List.of(DrawableKind.STATES, DrawableKind.LOOSE)) {
          for (Cursor at = query.cursor(timeline, kind, TimeRange.ALL); at.next(); ) {
            String name = query.overview().categories().get(at.category()).name();
            states.add(new State(name, at.start(), at.depth(), query.contexts().stack(at.site())));
          }
        }
      }
    }
    assertFalse(states.isEmpty());
    states.sort(Comparator.comparingLong(State::start));
    return states;
  }
}
