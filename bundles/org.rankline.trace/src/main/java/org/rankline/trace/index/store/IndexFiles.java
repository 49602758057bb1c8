package org.rankline.trace.index.store;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.rankline.trace.model.Overview;

/** The mapped files of an index. */
public final class IndexFiles implements AutoCloseable {
  public final Overview overview;
  public final LongFile directory;
  public final InfoFiles info;
  public final Communicators communicators;
  public final ContextFile contexts;
  public final LongFile samples;
  public final LongFile counters;
  public final Attachments attachments;

  /** From the reader's numbers of categories, which {@link TimelineMarks} have, to the final. */
  final int[] categoryOf;

  private final LongFile[] parts;
  private final List<LongFile> files = new ArrayList<>();

  public IndexFiles(Path folder) throws IOException {
    attachments = new Attachments(folder);
    OverviewFile head = OverviewFile.read(folder);
    overview = head.overview();
    categoryOf = head.categoryOf();
    parts = new LongFile[head.parts().length()];
    try {
      directory = map(folder.resolve(IndexLayout.DIRECTORY));
      List<LongFile> stores = new ArrayList<>();
      while (stores.size() < head.infoStores()) {
        stores.add(map(folder.resolve(IndexLayout.infoName(stores.size()))));
      }
      info = new InfoFiles(stores);
      communicators = new Communicators(map(folder.resolve(IndexLayout.COMMUNICATORS)), info);
      contexts = new ContextFile(map(folder.resolve(IndexLayout.CONTEXTS)));
      samples = map(folder.resolve(IndexLayout.SAMPLES));
      counters = map(folder.resolve(IndexLayout.COUNTERS));
      for (int part : head.parts().stream().toArray()) {
        parts[part] = map(folder.resolve(IndexLayout.partName(part)));
      }
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  private LongFile map(Path path) throws IOException {
    LongFile file = new LongFile(path);
    files.add(file);
    return file;
  }

  public long get(long address) {
    return parts[IndexLayout.part(address)].get(IndexLayout.offset(address));
  }

  public void read(long address, long[] target, int count) {
    parts[IndexLayout.part(address)].read(IndexLayout.offset(address), target, 0, count);
  }

  public void checkAll() {
    files.forEach(LongFile::checkAll);
  }

  @Override
  public void close() {
    files.forEach(LongFile::close);
    attachments.close();
  }
}
