package org.rankline.trace.recorder;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.rankline.core.PrivateFiles;
import org.rankline.core.Progress;
import org.rankline.launch.connection.Connection;
import org.rankline.launch.connection.Output;
import org.rankline.launch.connection.Shell;

/** Copies a trace from another machine: one file, or the files of an OTF2 archive. */
public final class RemoteTrace {
  private static final int MEBIBYTE = 1 << 20;
  private static final int PART_MEBIBYTES = 8;

  /** Prints the trace's folder, then the size and name of each file, the one to open first. */
  private static final String LISTING =
      """
      case $file in /*) ;; *) file=$HOME/$file;; esac
      if [ -d "$file" ]; then
        set -- "$file"/*.otf2
        if [ $# -ne 1 ] || [ ! -f "$1" ]; then
          echo 'this is a folder, without exactly one .otf2 file; name the trace in it' >&2; exit 1
        fi
        file=$1
      fi
      if [ ! -f "$file" ]; then echo 'there is no such file' >&2; exit 1; fi
      cd "${file%/*}/" || exit
      name=${file##*/}
      printf '%s\\0' "$PWD"
      set -- "$name"
      case $name in *.otf2) set -- "$name" "${name%.otf2}.def" "${name%.otf2}"/*;; esac
      for part; do
        [ -f "$part" ] || continue
        size=$(wc -c <"$part") || exit
        printf '%s\\0%s\\0' $size "$part"
      done
      """;

  private record Entry(String name, long size) {}

  private final Connection connection;
  private final Progress progress;
  private final long total;
  private long done;

  private RemoteTrace(Connection connection, Progress progress, long total) {
    this.connection = connection;
    this.progress = progress;
    this.total = total;
  }

  /**
   * Copies the trace into a folder, whole or not at all, under a name that is free there.
   *
   * @param path absolute, or from the home folder
   * @return the file to open
   */
  public static Path fetch(Connection connection, String path, Path folder, Progress progress)
      throws IOException {
    Output listing =
        connection.run(
            "file=" + Shell.quote(path.replaceFirst("^~/", "")) + "\n" + LISTING, progress);
    if (listing.status() != 0) {
      throw new IOException(connection.name() + ":" + path + ": " + listing.err().strip());
    }
    String[] fields = listing.out().split("\0");
    List<Entry> entries = new ArrayList<>();
    for (int i = 1; i + 1 < fields.length; i += 2) {
      entries.add(new Entry(fields[i + 1], Long.parseLong(fields[i])));
    }
    RemoteTrace fetch =
        new RemoteTrace(connection, progress, entries.stream().mapToLong(Entry::size).sum());
    Path side =
        Files.createDirectories(
            folder.toAbsolutePath().normalize().resolve(".rankline-" + UUID.randomUUID()));
    try {
      for (Entry entry : entries) {
        Path copy = side.resolve(entry.name()).normalize();
        if (!copy.startsWith(side)) {
          throw new IOException(
              connection.name() + ":" + path + ": " + entry.name() + " lies outside the trace");
        }
        fetch.copy(fields[0] + "/" + entry.name(), entry.size(), copy);
      }
      String name = entries.get(0).name();
      return name.endsWith(".otf2")
          ? Files.move(side, free(folder, name.replaceFirst("\\.otf2$", "-otf2"))).resolve(name)
          : Files.move(side.resolve(name), free(folder, name));
    } finally {
      ScratchFolder.remove(side);
    }
  }

  private void copy(String path, long size, Path copy) throws IOException {
    Files.createDirectories(copy.getParent());
    try (OutputStream out = PrivateFiles.newOutputStream(copy)) {
      for (long skip = 0; skip * MEBIBYTE < size; skip += PART_MEBIBYTES) {
        progress.report(
            String.format("%.1f of %.1f MiB", (double) done / MEBIBYTE, (double) total / MEBIBYTE),
            (double) done / total);
        connection.downloadPart(path, skip, PART_MEBIBYTES, out, progress);
        done += Math.min(size - skip * MEBIBYTE, PART_MEBIBYTES * MEBIBYTE);
      }
    }
    if (Files.size(copy) != size) {
      throw new IOException(
          connection.name()
              + ":"
              + path
              + ": it changed while it was fetched; is its job still running?");
    }
  }

  /** Such as run-2.rankline, if run.rankline is taken. */
  static Path free(Path folder, String name) {
    int dot = name.lastIndexOf('.') > 0 ? name.lastIndexOf('.') : name.length();
    Path place = folder.resolve(name);
    for (int copy = 2; Files.exists(place); copy++) {
      place = folder.resolve(name.substring(0, dot) + "-" + copy + name.substring(dot));
    }
    return place;
  }
}
