package org.rankline.launch.definition.step;

import java.util.List;
import java.util.Map;

/**
 * The command that submits a job.
 *
 * @param files texts to store before the step runs, by their path on the target
 */
public record Submission(Step step, Map<String, String> files, List<Repair> repairs) {}
