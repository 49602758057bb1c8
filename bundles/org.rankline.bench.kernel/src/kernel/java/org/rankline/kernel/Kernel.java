package org.rankline.kernel;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Times a pattern at each message size. Rank 0 prints the raw timings, a row at a time. */
public final class Kernel {
  private static final int HOST_BYTES = 256;
  private static final int WARM_UP_CALLS = 200;
  private static final int WARM_UP_ITERATIONS = 50;

  private final Transport transport;
  private final int cases;
  private final int iterations;

  private Kernel(Transport transport, int cases, int iterations) {
    this.transport = transport;
    this.cases = cases;
    this.iterations = iterations;
  }

  /**
   * Takes {@code NAME=VALUE} for ranks, pattern, sizes (with commas), cases and iterations. With
   * {@code library}, the path of the built shim, it uses the native transport, else the bindings.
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
    } catch (IOException e) {
      fail(e.getMessage());
    }
  }

  private static void fail(String message) {
    Records.print("error", message);
    System.exit(1);
  }

  private static void run(Map<String, String> options) throws IOException {
    String library = options.get("library");
    Transport transport = library == null ? new BindingsTransport() : new NativeTransport(library);
    int ranks = Integer.parseInt(options.get("ranks"));
    if (transport.size() != ranks) {
      throw new IOException(
          "The launcher started a world of "
              + transport.size()
              + " instead of "
              + ranks
              + " ranks. The launcher and the MPI library do not belong together: use those of one MPI, and under srun the --mpi type that it needs.");
    }
    int[] sizes =
        Arrays.stream(options.get("sizes").split(",")).mapToInt(Integer::parseInt).toArray();
    Pattern pattern =
        pattern(options.get("pattern"), transport, Arrays.stream(sizes).max().orElse(0));
    Kernel kernel =
        new Kernel(
            transport,
            Integer.parseInt(options.get("cases")),
            Integer.parseInt(options.get("iterations")));
    kernel.introduce(library == null ? "bindings" : "native");
    // Gives the JIT compiler its turn before anything is timed.
    for (int i = 0; i < WARM_UP_CALLS; i++) {
      pattern.run(Math.min(sizes[0], 8), WARM_UP_ITERATIONS);
    }
    for (int bytes : sizes) {
      kernel.measure(pattern, bytes);
    }
    transport.finish();
  }

  private static Pattern pattern(String name, Transport transport, int largest) throws IOException {
    if (name.equals("pingpong")) {
      return new PingPong(transport, largest);
    }
    throw new IOException("The kernel has no pattern " + name + ".");
  }

  private void introduce(String transportName) throws IOException {
    byte[] hosts =
        transport.gather(
            Arrays.copyOf(transport.host().getBytes(StandardCharsets.UTF_8), HOST_BYTES));
    if (transport.rank() == 0) {
      Records.print("start", transportName, System.getProperty("java.version"));
      for (int at = 0; at < hosts.length; at += HOST_BYTES) {
        Records.print("host", new String(hosts, at, HOST_BYTES, StandardCharsets.UTF_8).trim());
      }
    }
  }

  private void measure(Pattern pattern, int bytes) throws IOException {
    pattern.run(bytes, Math.max(2, iterations / 10));
    double[] seconds = new double[cases];
    for (int c = 0; c < cases; c++) {
      transport.barrier();
      long start = System.nanoTime();
      pattern.run(bytes, iterations);
      seconds[c] = (System.nanoTime() - start) / 1e9 / iterations;
    }
    double[] all = transport.gather(seconds);
    if (transport.rank() == 0) {
      Records.printRow(bytes, pattern.bytesMoved(bytes), all);
    }
  }
}
