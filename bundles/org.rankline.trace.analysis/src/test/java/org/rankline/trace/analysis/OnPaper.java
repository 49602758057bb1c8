package org.rankline.trace.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives a test a sheet of paper, and closes what it analyses. */
public abstract class OnPaper {
  public final PaperTrace paper = new PaperTrace();
  @TempDir public Path folder;
  private final List<Analysed> open = new ArrayList<>();

  public Analysed analysed(int assumedRoot) throws IOException {
    open.add(0, new Analysed(paper.open(folder), assumedRoot));
    return open.get(0);
  }

  public Analysed analysed() throws IOException {
    return analysed(Analysis.NO_ROOT);
  }

  public Analysed assertWaits(String... expected) throws IOException {
    Analysed analysed = analysed();
    assertEquals(List.of(expected), analysed.waits());
    return analysed;
  }

  @AfterEach
  void close() {
    open.forEach(Analysed::close);
  }
}
