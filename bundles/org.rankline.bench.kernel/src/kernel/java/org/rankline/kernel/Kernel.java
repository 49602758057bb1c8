package org.rankline.kernel;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Times a pattern at each message size. Rank 0 prints the raw timings, a row at a time. */
public final class Kernel {
  private static final int TEXT_BYTES = 256;
  private static final int WARM_UP_BYTES = 8;

  private final Transport transport;
  private final int cases;

  private Kernel(Transport transport, int cases) {
    this.transport = transport;
    this.cases = cases;
  }

  /**
   * Takes {@code NAME=VALUE} for ranks, pattern, sizes, cases and iterations. Sizes, their
   * iterations, and patterns to run in turn are lists with commas. With {@code library}, the path
   * of the built shim, it uses the native transport, else the bindings.
   */
  public static void main(String[] args) {
    Map<String, String> options = new HashMap<>();
    for (String arg : args) {
      String[] parts = arg.split("=", 2);
      options.put(parts[0], parts[1]);
    }
    try {
      run(options);
    } catch (LinkageError e) {
      fail(
          options.containsKey("library")
              ? "The native transport did not load ("
                  + e
                  + "). The ranks need the MPI that built it: load its module in a set-up line."
              : "Open MPI's Java bindings did not load ("
                  + e
                  + "). Use the mpi.jar of this very Open MPI.");
    } catch (OutOfMemoryError e) {
      fail("The messages do not fit in memory (" + e.getMessage() + "). Choose smaller sizes.");
    } catch (DamagedDataException e) {
      exit(e.getMessage(), "damaged-data");
    } catch (IOException e) {
      fail(e.getMessage());
    }
  }

  private static void fail(String message) {
    exit(message, "other");
  }

  /** The fields are a message for the user, the kind of fault, and any figure of that kind. */
  private static void exit(Object... fields) {
    Records.print("error", fields);
    System.exit(1);
  }

  private static void run(Map<String, String> options) throws IOException {
    String library = options.get("library");
    Transport transport = library == null ? new BindingsTransport() : new NativeTransport(library);
    int ranks = Integer.parseInt(options.get("ranks"));
    if (transport.size() != ranks) {
      exit(
          "The launcher started a world of "
              + transport.size()
              + " instead of "
              + ranks
              + " ranks. The launcher and the MPI library do not belong together: use those of one MPI, and under srun the --mpi type that it needs.",
          "world-size",
          transport.size());
    }
    int[] sizes = numbers(options.get("sizes"));
    Kernel kernel = new Kernel(transport, Integer.parseInt(options.get("cases")));
    kernel.introduce(library == null ? "bindings" : "native");
    for (String name : options.get("pattern").split(",")) {
      kernel.measure(name, sizes, numbers(options.get("iterations")));
    }
    transport.finish();
  }

  private static int[] numbers(String list) {
    return Arrays.stream(list.split(",")).mapToInt(Integer::parseInt).toArray();
  }

  private Pattern pattern(String name, int largest) throws IOException {
    switch (name) {
      case "pingpong":
        return new PingPong(transport, largest);
      case "stream":
      case "pairs":
        return new Stream(transport, largest, false);
      case "bidirectional":
      case "bisection":
        return new Stream(transport, largest, true);
      case "ring":
        return new Ring(transport, largest);
      case "broadcast":
        return new Broadcast(transport, largest);
      case "allreduce":
        return new Allreduce(transport, largest);
      case "alltoall":
        return new AllToAll(transport, largest);
      default:
        throw new IOException("The kernel has no pattern " + name + ".");
    }
  }

  private void introduce(String transportName) throws IOException {
    if (transport.rank() == 0) {
      Records.print("start", transportName, System.getProperty("java.version"));
    }
    printOfEachRank("host", transport.host());
    printOfEachRank("cores", allowedCores());
  }

  private void printOfEachRank(String kind, String mine) throws IOException {
    byte[] all = transport.gather(Arrays.copyOf(mine.getBytes(StandardCharsets.UTF_8), TEXT_BYTES));
    for (int at = 0; at < all.length; at += TEXT_BYTES) {
      Records.print(kind, new String(all, at, TEXT_BYTES, StandardCharsets.UTF_8).trim());
    }
  }

  /** As {@code 0-3,8}. Empty where the system does not say, or the list is too long to send. */
  private static String allowedCores() throws IOException {
    Path status = Path.of("/proc/thread-self/status");
    if (Files.isReadable(status)) {
      for (String line : Files.readAllLines(status, StandardCharsets.ISO_8859_1)) {
        if (line.startsWith("Cpus_allowed_list:") && line.length() <= TEXT_BYTES) {
          return line.substring(line.indexOf(':') + 1).trim();
        }
      }
    }
    return "";
  }

  private void measure(String name, int[] sizes, int[] iterations) throws IOException {
    int largest = Arrays.stream(sizes).max().orElse(0);
    if (name.equals("pair-scan")) {
      PairScan.scan(transport, largest, iterations[sizes.length - 1], cases);
      return;
    }
    Pattern pattern = pattern(name, largest);
    if (pattern.isCollective() && transport.rank() == 0) {
      Records.print("barrier-after-each-call");
    }
    Timing timing = new Timing(transport, pattern);
    timing.settle(Math.min(largest, WARM_UP_BYTES));
    for (int i = 0; i < sizes.length; i++) {
      double[] all = transport.gather(timing.measure(sizes[i], iterations[i], cases));
      if (transport.rank() == 0) {
        Records.printRow(sizes[i], pattern.bytesMoved(sizes[i]), all);
      }
    }
  }
}
