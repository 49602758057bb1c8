package org.rankline.trace.export;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.core.Progress;
import org.rankline.trace.Shape;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.TimeRange;

/** An OTF2 archive is published whole, and takes the place of nothing but an earlier export. */
class ArchivePlaceTest {
  @TempDir Path scratch;
  private Path folder;
  private Path anchor;

  @BeforeEach
  void place() throws IOException {
    folder = Files.createDirectory(scratch.resolve("place"));
    anchor = folder.resolve("run.otf2");
  }

  @Test
  void anEarlierExportGoesWithAllItsFiles() throws IOException {
    export(3, List.of(), Progress.NONE);
    export(1, List.of(), Progress.NONE);
    assertEquals(
        List.of("run.def", "run.otf2", "run/0.def", "run/0.evt"), List.copyOf(files().keySet()));
  }

  @Test
  void aCancelledExportLeavesTheEarlierOne() throws IOException {
    export(2, List.of(), Progress.NONE);
    Map<String, Integer> before = files();
    Progress halfway =
        new Progress() {
          private double done;

          @Override
          public void report(String phase, double fraction) {
            done = fraction;
          }

          @Override
          public boolean isCancelled() {
            return done > 0.4;
          }
        };
    assertThrows(CancellationException.class, () -> export(8, List.of(), halfway));
    assertEquals(before, files());
  }

  @Test
  void whatElseHasItsNamesIsSpared() throws IOException {
    Path definitions = Files.writeString(folder.resolve("run.def"), "EXPORTS");
    assertRefused(List.of());
    Files.delete(definitions);
    Path source =
        Files.writeString(Files.createDirectory(folder.resolve("run")).resolve("0.evt"), "");
    assertRefused(List.of());
    Files.delete(source);
    Files.delete(source.getParent());
    export(1, List.of(), Progress.NONE);
    Files.writeString(folder.resolve("run/notes.txt"), "mine");
    assertRefused(List.of());
  }

  @Test
  void anotherWritersArchiveIsSpared() throws IOException {
    Path sample = Path.of(System.getProperty("rankline.root"), "testdata/otf2");
    Files.copy(sample.resolve("made.otf2"), anchor);
    Files.copy(sample.resolve("made.def"), folder.resolve("run.def"));
    assertRefused(List.of());
  }

  @Test
  void theInputIsSparedUnderEachOfItsNames() throws IOException {
    export(1, List.of(), Progress.NONE);
    for (Path source : List.of(anchor, folder, folder.resolve("run"))) {
      assertRefused(List.of(source));
    }
    Path link =
        Files.createSymbolicLink(scratch.resolve("link.clog2"), folder.resolve("run/0.evt"));
    assertThrows(
        FileSystemException.class,
        new Export(ExportFormat.CLOG2, TimeRange.ALL, link, List.of(anchor))::check);
  }

  @Test
  void aPrivateTraceGivesAPrivateArchive() throws IOException {
    export(1, List.of(Files.createTempFile(scratch, "private", "")), Progress.NONE);
    for (String name : List.of("run.otf2", "run.def", "run")) {
      assertEquals(
          "------",
          PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve(name)))
              .substring(3),
          name);
    }
  }

  private void assertRefused(List<Path> sources) throws IOException {
    Map<String, Integer> before = files();
    assertThrows(FileSystemException.class, () -> export(2, sources, Progress.NONE));
    assertEquals(before, files());
  }

  private void export(int ranks, List<Path> sources, Progress progress) throws IOException {
    MadeTrace.Content content =
        sink -> {
          int work = MadeTrace.define(sink, "work", Shape.STATE, 0);
          for (int rank = 0; rank < ranks; rank++) {
            sink.state(sink.timeline(rank, 0), work, 0, 10, 0);
          }
        };
    try (Trace trace = MadeTrace.open(scratch, content);
        Query query = trace.query()) {
      new Export(ExportFormat.OTF2, TimeRange.ALL, anchor, sources).write(query, progress);
    }
  }

  /** Each file in the place, with a hash of its bytes. */
  private Map<String, Integer> files() throws IOException {
    Map<String, Integer> files = new TreeMap<>();
    try (Stream<Path> all = Files.walk(folder)) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        files.put(folder.relativize(file).toString(), Arrays.hashCode(Files.readAllBytes(file)));
      }
    }
    return files;
  }
}
