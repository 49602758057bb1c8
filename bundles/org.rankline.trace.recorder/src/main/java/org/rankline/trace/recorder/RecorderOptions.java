package org.rankline.trace.recorder;

import java.util.Optional;

/**
 * What a user may choose of the recording library.
 *
 * @param mpicc empty for the compiler that belongs to the program, or else to its launcher
 * @param limit empty for the library's own
 * @param samples whether the threads are sampled
 */
public record RecorderOptions(String mpicc, Optional<DiskLimit> limit, boolean samples) {}
