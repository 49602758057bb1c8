package org.rankline.cli.record;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.rankline.cli.CommandResult;

/** A command gets the same under {@code record} as without it, through the real launcher. */
@Timeout(120)
@Execution(ExecutionMode.CONCURRENT)
class RecordTransparencyTest {
  private static final String ARGUMENTS =
      """
      #include <mpi.h>
      #include <stdio.h>
      #include <stdlib.h>
      #ifdef OWN_DEFAULTS
      const char *__asan_default_options(void) { return "detect_leaks=0"; }
      #endif
      int main(int argc, char **argv) {
        MPI_Init(0, 0);
        for (int i = 1; i < argc; i++)
          dprintf(1, "%s\\n", argv[i][0] == '$' ? getenv(argv[i] + 1) : argv[i]);
        return MPI_Finalize();
      }
      """;

  /** Names each signal that it gets, and after SIGTERM goes on until its input ends. */
  private static final String SIGNALS =
      """
      #include <mpi.h>
      #include <signal.h>
      #include <stdio.h>
      int main(void) {
        sigset_t all;
        int number;
        sigfillset(&all);
        sigdelset(&all, SIGCHLD);
        sigprocmask(SIG_BLOCK, &all, 0);
        MPI_Init(0, 0);
        setbuf(stdout, 0);
        puts("ready");
        do {
          sigwait(&all, &number);
          printf("%d\\n", number);
        } while (number != SIGTERM);
        while (getchar() != EOF) {}
        MPI_Barrier(MPI_COMM_WORLD);
        MPI_Finalize();
        return 42;
      }
      """;

  @TempDir Path folder;

  @Test
  void environmentDescriptorsDispositionsAndBytesAreTheUsers() throws Exception {
    Recordings.prepare(folder, "openmpi");
    Files.writeString(
        folder.resolve("look"),
        """
        printf '%s\\n' "$@" | od -An -tx1
        tr '\\0' '\\n' </proc/$$/environ | grep -aEv '^(_|LD_PRELOAD|RANKLINE_TRACE_DIR)=' | sort | cksum
        grep -E '^Sig(Ign|Blk)' /proc/self/status
        ls /proc/self/fd
        cat - /dev/fd/3
        echo nine >&9
        """);
    CommandResult said =
        script(
            """
            export LC_ALL=C words=w status=s java=j cache=c vm=v child=x odd=$'\\xe9' two=$'a\\nb'
            unset OLDPWD
            trap '' HUP
            look() {
              echo in | env a.b=c "$@" sh look résultat.dat $'caf\\xe9' '' '*' LD_PRELOAD=x 3< <(echo three) 9>&1
            }
            look >plain
            look rankline record -o t.rankline -- >recorded
            """);
    String plain = Files.readString(folder.resolve("plain"));
    assertTrue(plain.endsWith("in\nthree\nnine\n"), plain);
    assertEquals(plain, Files.readString(folder.resolve("recorded")), said.err());
  }

  @Test
  void signalsArriveOnceAndTheCommandEndsInItsOwnTime() throws Exception {
    Recordings.compile(folder, "mpich", Files.writeString(folder.resolve("s.c"), SIGNALS));
    // In a group of its own, and with no signal ignored, as in a terminal.
    Process process =
        Recordings.script(
                folder,
                "exec setsid env --default-signal rankline record -o t.rankline -- ./s.c.mpich")
            .redirectError(folder.resolve("err").toFile())
            .start();
    try (BufferedReader out = process.inputReader()) {
      assertEquals("ready", out.readLine());
      for (int signal : new int[] {10, 12, 1, 2, 3}) {
        send(signal, process.pid());
        assertEquals("" + signal, out.readLine());
      }
      // To the whole group. Real-time signals queue, so a second one would show before the next.
      send(40, -process.pid());
      assertEquals("40", out.readLine());
      awaitWitness(process);
      send(41, process.pid());
      assertEquals("41", out.readLine());
      send(15, process.pid());
      assertEquals("15", out.readLine());
      try (Stream<Path> files = Files.walk(folder.resolve("rankline/recordings"))) {
        assertEquals(1, files.filter(file -> file.toString().endsWith(".rlog")).count());
      }
      process.getOutputStream().close();
      assertEquals(42, process.waitFor());
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
    assertEquals("Wrote t.rankline\n", Files.readString(folder.resolve("err")));
    assertEquals(1, states("t.rankline", "MPI_Barrier"));
  }

  private static void awaitWitness(Process launcher) throws InterruptedException {
    while (launcher
        .children()
        .noneMatch(child -> child.info().command().orElse("").endsWith("/tail"))) {
      Thread.sleep(20);
    }
  }

  private static void send(int signal, long to) throws Exception {
    assertEquals(
        0, new ProcessBuilder("bash", "-c", "kill -" + signal + " -- " + to).start().waitFor());
  }

  @Test
  void onlyTheLaunchersOwnOptionsAreAmended() throws Exception {
    arguments("openmpi");
    CommandResult said =
        script(
            """
            rankline record -o t.rankline -- mpirun.openmpi -n 1 --map-by node -x LD_PRELOAD=libm.so.6 \\
              ./a.c.openmpi '$LD_PRELOAD' LD_PRELOAD=x -x LD_PRELOAD=y mca_base_env_list z \\
              env LD_PRELOAD=z true mpirun true
            """);
    assertEquals(0, said.status(), said.err());
    List<String> lines = said.out().lines().toList();
    assertTrue(lines.get(0).startsWith("libm.so.6:"), lines.get(0));
    assertEquals(
        "LD_PRELOAD=x -x LD_PRELOAD=y mca_base_env_list z env LD_PRELOAD=z true mpirun true",
        String.join(" ", lines.subList(1, lines.size())));
    assertEquals(1, states("t.rankline", "MPI_Init"));
  }

  @Test
  void anyLocaleFindsAnyFolder() throws Exception {
    arguments("mpich");
    CommandResult said =
        script(
            """
            set -e
            trap 'rm -r größe' EXIT
            mkdir größe
            export HOME=$PWD/größe LC_ALL=C
            unset XDG_STATE_HOME RANKLINE_CACHE
            rankline record -o größe/läuft.rankline -- ./a.c.mpich résultat.dat
            unset LC_ALL XDG_CACHE_HOME
            (cd größe && LANG=C.UTF-8 LC_TIME=xx_XX.UTF-8 rankline dump läuft.rankline) | grep -c MPI_Init
            """);
    assertEquals("résultat.dat\n1\n", said.out(), said.err());
  }

  @Test
  void addressSanitizerStarts() throws Exception {
    arguments("mpich");
    CommandResult said =
        script(
            """
            set -e
            mpicc.mpich -fsanitize=address a.c -o plain
            mpicc.mpich -fsanitize=address -DOWN_DEFAULTS a.c -o own
            rankline record -o plain.rankline -- mpiexec.mpich -n 2 sh -c 'ASAN_OPTIONS=detect_leaks=0 ./plain'
            rankline record -o own.rankline -- mpiexec.mpich -n 2 ./own
            """);
    assertEquals(0, said.status(), said.err());
    assertEquals(2, states("plain.rankline", "MPI_Finalize"));
    assertEquals(2, states("own.rankline", "MPI_Finalize"));
  }

  /** The other MPI is a library that bears the name of one with the standard ABI. */
  @Test
  void aProgramOfAnotherAbiIsRefusedBeforeItCrashes() throws Exception {
    arguments("mpich");
    CommandResult said =
        script(
            """
            echo 'int MPI_Init() { return 0; } int MPI_Finalize() { return 0; }' >abi.c
            gcc -shared -fPIC abi.c -o libmpi_abi.so
            gcc $(mpicc.mpich -show | grep -o -- '-I[^ ]*') a.c -o abi -L. -lmpi_abi -Wl,-rpath,"$PWD"
            rankline record -o t.rankline --mpicc mpicc.mpich -- ./abi ran; echo $?
            rankline record -o t.rankline --mpicc mpicc.mpich -- sh -c './abi ran'; echo $?
            """);
    assertEquals("1\n1\n", said.out(), said.err());
    assertEquals(2, said.err().lines().filter(line -> line.contains("libmpi_abi.so")).count());
  }

  @Test
  void theProgramsOwnMpiccIsFoundOffThePath() throws Exception {
    arguments("mpich");
    CommandResult said =
        script(
            """
            set -e
            mkdir -p mpi/bin mpi/lib
            cp "$(ldd a.c.mpich | awk '/libmpich.so/ { print $3 }')" mpi/lib/
            cat >mpi/bin/mpicc <<EOF
            #!/bin/sh
            case "\\$*" in *lifetime.c*) touch "$PWD/used" ;; esac
            exec mpicc.mpich -O0 -Wl,-rpath,"$PWD/mpi/lib" "\\$@" -O0
            EOF
            chmod +x mpi/bin/mpicc
            mpi/bin/mpicc a.c -o own
            rankline record -o t.rankline -- mpiexec.mpich -n 2 ./own
            """);
    assertEquals(0, said.status(), said.err());
    assertTrue(Files.exists(folder.resolve("used")));
    assertEquals(2, states("t.rankline", "MPI_Init"));
  }

  @Test
  void theTraceReplacesNoOtherFileAndAnOldOneIsNoSuccess() throws Exception {
    Path program = arguments("mpich");
    byte[] before = Files.readAllBytes(program);
    CommandResult said =
        script(
            """
            echo data | tee unnamed.dat input.rankline >old.rankline
            for out in a.c.mpich unnamed.dat input.rankline later.dat; do
              rankline record -o $out -- ./a.c.mpich --in=input.rankline ./later.dat; echo $?
            done
            rankline record -o old.rankline -- true; echo $?
            cat unnamed.dat input.rankline old.rankline
            """);
    assertEquals("1\n".repeat(5) + "data\n".repeat(3), said.out(), said.err());
    assertArrayEquals(before, Files.readAllBytes(program));
    assertFalse(Files.exists(folder.resolve("later.dat")));
  }

  @Test
  void aJobThatRecordsNothingFails() throws Exception {
    Recordings.prepare(folder, "openmpi");
    assertEquals(1, script("rankline record -o t.rankline -n 1 -- true").status());
  }

  @Test
  void aJobGetsItsProgramsMpiAndTheUsersLocale() throws Exception {
    arguments("mpich");
    CommandResult said =
        script(
            """
            echo data >input.rankline
            LC_ALL=C rankline record -o t.rankline -n 2 -- ./a.c.mpich résultat.dat '$LC_ALL' | sort
            rankline record -o input.rankline -n 1 -- ./a.c.mpich input.rankline; echo $?
            cat input.rankline
            """);
    assertEquals("C\nC\nrésultat.dat\nrésultat.dat\n1\ndata\n", said.out(), said.err());
    assertEquals(2, states("t.rankline", "MPI_Init"));
  }

  private Path arguments(String mpi) throws Exception {
    return Recordings.compile(folder, mpi, Files.writeString(folder.resolve("a.c"), ARGUMENTS));
  }

  private CommandResult script(String text) throws IOException {
    return Recordings.finish(Recordings.script(folder, text), folder);
  }

  private long states(String trace, String call) {
    CommandResult said = Recordings.run(folder, "dump", folder.resolve(trace));
    assertEquals(0, said.status(), said.err());
    return said.out().lines().filter(line -> line.startsWith("state," + call + ",")).count();
  }
}
