package org.rankline.bench.run;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.rankline.core.Progress;

/** A place where the kernel can run. It knows nothing of what the kernel measures or prints. */
public interface Launcher {
  /** The name and version of the MPI there. */
  String mpi();

  /** Why figures from so many ranks in this place would mislead. */
  List<String> warnings(int ranks);

  /**
   * Runs the kernel to its end, and passes on each line that the job prints, one at a time. When
   * cancelled it ends every rank before it returns.
   *
   * @return the job's exit status
   */
  int run(int ranks, List<String> kernelArguments, Consumer<String> output, Progress progress)
      throws IOException;
}
