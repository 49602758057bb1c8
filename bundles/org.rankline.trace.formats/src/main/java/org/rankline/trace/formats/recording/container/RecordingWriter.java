package org.rankline.trace.formats.recording.container;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * Writes a recording as one zip file. Its entries are stored as they are, so that they can be read
 * in place. Only {@link #finish} writes the zip's directory: after a failure the file is known to
 * be cut off.
 */
public final class RecordingWriter implements Closeable {
  private final Zip zip;

  /** Begins with the manifest. The stream is never closed. */
  public RecordingWriter(OutputStream out, Manifest manifest) throws IOException {
    zip = new Zip(out);
    add(RecordingFile.of(Manifest.NAME, manifest.bytes()));
  }

  /**
   * Adds a file, all of which has reached the stream when this returns. It is read twice, since its
   * checksum comes first.
   *
   * @throws java.util.zip.ZipException if the file changed meanwhile
   */
  public void add(RecordingFile file) throws IOException {
    try (FileBytes bytes = file.open()) {
      ZipEntry entry = new ZipEntry(file.name());
      entry.setMethod(ZipEntry.STORED);
      entry.setSize(bytes.size());
      entry.setCrc(bytes.crc());
      zip.putNextEntry(entry);
      bytes.copyTo(zip);
    }
    zip.closeEntry();
    zip.flush();
  }

  public void finish() throws IOException {
    zip.finish();
    zip.flush();
  }

  @Override
  public void close() {
    zip.release();
  }

  /** One that can be let go of without writing its directory. */
  private static final class Zip extends ZipOutputStream {
    Zip(OutputStream out) {
      super(out);
    }

    void release() {
      def.end();
    }
  }
}
