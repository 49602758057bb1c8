package org.rankline.launch.job;

import java.time.Instant;
import java.util.Map;

/**
 * A job that was submitted and not yet forgotten.
 *
 * @param key its name in the store
 * @param id the scheduler's, or empty if the program ended before it learnt it
 * @param sshHost empty for this machine
 */
public record StoredJob(
    String key,
    String id,
    String sshHost,
    Instant submitted,
    String description,
    Map<String, String> notes) {}
