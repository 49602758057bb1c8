package org.rankline.launch.definition.step;

import java.util.List;

/**
 * What a command's output says. Texts are empty where not known.
 *
 * @param state unknown when nothing matched or the scheduler has forgotten the job
 * @param failure why the command failed, in the tool's own words; a forgotten job is no failure
 */
public record ParsedOutput(
    String jobId, JobState state, String reason, String failure, List<String> outputFiles) {}
