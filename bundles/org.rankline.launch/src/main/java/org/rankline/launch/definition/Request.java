package org.rankline.launch.definition;

import java.util.List;
import java.util.Map;

/**
 * What to launch.
 *
 * @param executable a wrapper with a plain path, which every rank runs without arguments
 * @param folder the job's folder, with a plain path
 * @param setup shell lines for a batch script; for an interactive job the caller runs them first
 * @param launcher the MPI library's own launcher, such as mpirun.openmpi, or empty
 */
public record Request(
    Placement placement,
    String executable,
    String folder,
    Map<String, String> environment,
    List<String> setup,
    MpiKind mpi,
    String launcher,
    String user,
    String home) {}
