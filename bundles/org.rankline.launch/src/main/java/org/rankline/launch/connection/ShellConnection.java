package org.rankline.launch.connection;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.UUID;
import org.rankline.core.Progress;

/**
 * Talks to a shell through its standard streams. The script is the first line of input, so no login
 * shell parses it, no process list shows it, and half a script never runs. Marks around its output
 * set it apart from what a login prints, and tell its exit status from that of ssh.
 */
abstract class ShellConnection implements Connection {
  /** Between single quotes, this means the same to sh, csh and fish. */
  static final String READER = "IFS= read -r s && eval \"$(printf %b \"$s\")\"";

  private static final int MOST_CHATTER = 1 << 20;

  /** Runs {@link #READER} on the target, and gives the exit status of the local process. */
  abstract int runShell(Streams streams, Progress progress) throws IOException;

  /** What to throw when the shell ended before the script did. */
  abstract IOException broken(int status, String err);

  @Override
  public Output run(String shellScript, Progress progress) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Output ended = exchange("exec </dev/null\n" + shellScript, new byte[0], out, progress);
    return new Output(ended.status(), out.toString(StandardCharsets.UTF_8), ended.err());
  }

  @Override
  public void upload(InputStream content, String path) throws IOException {
    byte[] bytes = content.readAllBytes();
    // A lost connection looks like the end of the input, hence the count.
    String script =
        """
        file=%s; side=$file.%s
        trap 'rm -f -- "$side"' EXIT
        if [ -d "$file" ]; then echo 'is a folder' >&2; exit 1; fi
        case $file in ?*/*) mkdir -p -- "${file%%/*}" || exit;; esac
        cat >"$side" && [ $(wc -c <"$side") -eq %s ] && mv -f -- "$side" "$file"
        """
            .formatted(Shell.quote(path), UUID.randomUUID(), bytes.length);
    require(exchange(script, bytes, OutputStream.nullOutputStream(), Progress.NONE), "write", path);
  }

  @Override
  public void download(String path, OutputStream content, Progress progress) throws IOException {
    require(exchange("cat -- " + Shell.quote(path), new byte[0], content, progress), "read", path);
  }

  @Override
  public void downloadPart(
      String path, long skip, int count, OutputStream content, Progress progress)
      throws IOException {
    String script = "dd bs=1048576 skip=" + skip + " count=" + count + " <" + Shell.quote(path);
    require(exchange(script, new byte[0], content, progress), "read", path);
  }

  private void require(Output output, String verb, String path) throws IOException {
    if (output.status() != 0) {
      throw new IOException("cannot " + verb + " " + path + " on " + name() + ": " + output.text());
    }
  }

  private Output exchange(String script, byte[] input, OutputStream sink, Progress progress)
      throws IOException {
    progress.checkCancelled();
    String begin = "begin-" + UUID.randomUUID();
    String end = "end-" + UUID.randomUUID();
    String framed =
        "printf %1$s; printf %1$s >&2; (eval %3$s); printf '%2$s%%03d' $?; printf %2$s >&2"
            .formatted(begin, end, Shell.quote(script));
    try (Scratch scratch = new Scratch()) {
      Path in = Files.writeString(scratch.file("in"), oneLine(framed));
      Files.write(in, input, StandardOpenOption.APPEND);
      Streams streams = new Streams(in, scratch.file("out"), scratch.file("err"));
      int status = runShell(streams, progress);
      String errors = streams.errors();
      int errorsFrom = errors.indexOf(begin);
      errors = errorsFrom < 0 ? errors : errors.substring(errorsFrom + begin.length());
      try (FileChannel channel = FileChannel.open(streams.out())) {
        long tailStart = Math.max(0, channel.size() - MOST_CHATTER);
        String tail = window(channel, tailStart);
        int first = window(channel, 0).indexOf(begin);
        int last = tail.lastIndexOf(end);
        int code = last + end.length();
        if (first < 0 || last < 0 || code + 3 > tail.length()) {
          throw broken(status, errors.strip());
        }
        WritableByteChannel target = Channels.newChannel(sink);
        for (long at = first + begin.length(); at < tailStart + last; ) {
          at += channel.transferTo(at, tailStart + last - at, target);
        }
        return new Output(Integer.parseInt(tail, code, code + 3, 10), "", errors.split(end, -1)[0]);
      }
    }
  }

  private static String window(FileChannel channel, long from) throws IOException {
    byte[] bytes = Channels.newInputStream(channel.position(from)).readNBytes(MOST_CHATTER);
    return new String(bytes, StandardCharsets.ISO_8859_1);
  }

  /** Printable ASCII that {@code printf %b} turns back into the script. */
  private static String oneLine(String script) {
    StringBuilder line = new StringBuilder();
    for (byte b : script.getBytes(StandardCharsets.UTF_8)) {
      if (b < ' ' || b > '~' || b == '\\') {
        line.append("\\0").append(b >> 6 & 3).append(b >> 3 & 7).append(b & 7);
      } else {
        line.append((char) b);
      }
    }
    return line.append('\n').toString();
  }
}
