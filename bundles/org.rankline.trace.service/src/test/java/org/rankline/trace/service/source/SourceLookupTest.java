package org.rankline.trace.service.source;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourceLookupTest {
  @TempDir Path home;
  private final List<Path> workspace = new ArrayList<>();
  private Relocations relocations = Relocations.NONE;

  private Path file(String name) throws IOException {
    Path file = home.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.createFile(file);
  }

  private Path inWorkspace(String name) throws IOException {
    Path file = file("workspace/" + name);
    workspace.add(file);
    return file;
  }

  private SourceLookup lookup(String... recorded) {
    return new SourceLookup(
        home.resolve("run/traces"),
        List.of(recorded),
        relocations,
        name -> workspace.stream().filter(file -> file.endsWith(name)).toList());
  }

  private Optional<Path> find(String recorded) {
    return lookup(recorded).find(recorded).file();
  }

  @Test
  void theRecordedPathComesBeforeAnyCopy() throws IOException {
    Path original = file("src/a.c");
    Path copy = inWorkspace("src/a.c");
    assertEquals(Optional.of(original), find(original.toString()));
    assertEquals(List.of(), lookup(original.toString()).recordedAs(copy));
  }

  @Test
  void theLongestMatchingEndWins() throws IOException {
    inWorkspace("app/io/util.c");
    Path right = inWorkspace("app/solver/util.c");
    assertEquals(Optional.of(right), find("/far/app/build/../solver/./util.c"));
    assertEquals(Optional.of(right), find("C:\\far\\solver\\util.c"));
    assertEquals(Optional.of(right), find("../solver/util.c"));
  }

  @Test
  void equalMatchesAreOfferedAndNotGuessed() throws IOException {
    Path one = inWorkspace("v1/src/a.c");
    Path other = inWorkspace("v2/src/a.c");
    SourceLookup.Result result = lookup().find("/far/src/a.c");
    assertEquals(Optional.empty(), result.file());
    assertEquals(Set.of(one, other), Set.copyOf(result.candidates()));
  }

  @Test
  void aLinkToAFileIsNoSecondCandidate() throws IOException {
    Path file = inWorkspace("p/a.c");
    workspace.add(Files.createSymbolicLink(file("q/b.c").resolveSibling("a.c"), file));
    assertEquals(Optional.of(file), find("/far/a.c"));
  }

  @Test
  void oneRecordedFileIsNotTakenForAnotherOfItsName() throws IOException {
    Path mine = inWorkspace("app/util.c");
    SourceLookup lookup = lookup("/far/app/util.c", "/far/library/util.c", "app/util.c");
    assertEquals(Optional.empty(), lookup.find("/far/library/util.c").file());
    assertEquals(List.of("/far/app/util.c", "app/util.c"), lookup.recordedAs(mine));
  }

  @Test
  void filesBesideTheTraceAreFound() throws IOException {
    assertEquals(Optional.of(file("run/traces/a.c")), find("/far/app/a.c"));
    assertEquals(Optional.of(file("run/src/b.c")), find("/far/app/src/b.c"));
    assertEquals(Optional.of(file("run/traces/app-2/src/c.c")), find("/far/app/src/c.c"));
    assertEquals(Optional.empty(), find("/far/app/nul\0.c"));
    assertEquals(Optional.empty(), find("/"));
  }

  @Test
  void oneAnswerServesTheFilesThatMovedWithItAndIsKept() throws IOException {
    Path chosen = file("my copy/src/a.c");
    Path memory = home.resolve("state/relocations");
    lookup().relocate("/far/app/src/a.c", chosen).save(memory);
    relocations = Relocations.read(memory);
    assertEquals(Optional.of(chosen), find("/far/app/src/a.c"));
    assertEquals(Optional.of(file("my copy/src/b.c")), find("/far/app/src/b.c"));
    assertEquals(Optional.of(file("my copy/include/c.h")), find("/far/app/include/c.h"));
    file("other/d.c");
    assertEquals(Optional.empty(), find("/far/other/d.c"));

    Files.writeString(memory, "a=\\u12");
    assertThrows(IOException.class, () -> Relocations.read(memory));
  }

  @Test
  void anAnswerForARelativePathHoldsOnlyForTracesInThatFolder() throws IOException {
    Path renamed = file("copy/old-main.c");
    relocations = lookup().relocate("main.c", renamed);
    assertEquals(List.of("main.c"), lookup("main.c").recordedAs(renamed));
    SourceLookup elsewhere =
        new SourceLookup(home.resolve("x/y"), List.of(), relocations, name -> List.of());
    assertEquals(Optional.empty(), elsewhere.find("main.c").file());
  }
}
