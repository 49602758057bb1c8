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
  public final LongFile info;
  public final Attachments attachments;

  private final LongFile[] parts;
  private final List<LongFile> files = new ArrayList<>();

  public IndexFiles(Path folder) throws IOException {
    attachments = new Attachments(folder);
    OverviewFile head = OverviewFile.read(folder);
    overview = head.overview();
    parts = new LongFile[head.parts().length()];
    try {
      directory = map(folder.resolve(IndexLayout.DIRECTORY));
      info = map(folder.resolve(IndexLayout.INFO));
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
