package org.rankline.trace.index;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.rankline.trace.model.Overview;

/** The mapped files of an index. */
final class Store implements AutoCloseable {
  final Overview overview;
  final LongFile directory;
  final LongFile info;
  final Attachments attachments;

  private final LongFile[] parts;
  private final List<LongFile> files = new ArrayList<>();

  Store(Path folder) throws IOException {
    attachments = new Attachments(folder);
    OverviewFile head = OverviewFile.read(folder);
    overview = head.overview();
    parts = new LongFile[head.parts().length()];
    try {
      directory = map(folder.resolve(Layout.DIRECTORY));
      info = map(folder.resolve(Layout.INFO));
      for (int part : head.parts().stream().toArray()) {
        parts[part] = map(folder.resolve(Layout.partName(part)));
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

  long get(long address) {
    return parts[Layout.part(address)].get(Layout.offset(address));
  }

  void read(long address, long[] target, int count) {
    parts[Layout.part(address)].read(Layout.offset(address), target, 0, count);
  }

  void checkAll() {
    files.forEach(LongFile::checkAll);
  }

  @Override
  public void close() {
    files.forEach(LongFile::close);
    attachments.close();
  }
}
