package org.rankline.launch.definition.request;

import java.util.List;
import java.util.Map;

/**
 * What to launch.
 *
 * @param executable a wrapper with a plain path, which every rank runs without arguments
 * @param folder the job's folder, with a plain path
 * @param setup shell lines for a batch script; for an interactive job the caller runs them first
 * @param launcher the MPI library's own launcher, such as mpirun.openmpi, or empty
 * @param slots how many ranks Open MPI places without oversubscribing; 0 if it is not known
 * @param spread whether a scheduler is asked for a host for each rank where the placement is open
 */
public record LaunchRequest(
    Placement placement,
    String executable,
    String folder,
    Map<String, String> environment,
    List<String> setup,
    MpiKind mpi,
    String launcher,
    int slots,
    boolean spread,
    String user,
    String home) {
  /** Whether Open MPI would refuse these ranks. Listed hosts are given the slots that they need. */
  public boolean oversubscribes() {
    return slots > 0 && placement.ranks() > slots && placement.hostNames().isEmpty();
  }
}
