package org.rankline.core;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.TreeMap;

/** Tells whether a file has changed, without reading it. */
public final class FileStamp {
  private FileStamp() {}

  /**
   * A text that changes when the file does. A program can put the time of modification back, as
   * {@code rsync -t} and {@code touch -r} do, but not the time at which the inode changed.
   */
  public static String of(Path file) throws IOException {
    boolean unix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
    String names = unix ? "unix:size,lastModifiedTime,ctime,ino" : "size,lastModifiedTime";
    return new TreeMap<>(Files.readAttributes(file, names)).values().toString();
  }
}
