package org.rankline.trace.analysis.findings;

import java.util.List;
import org.rankline.trace.analysis.causes.Cause;

/**
 * Why the ranks lost time in one span.
 *
 * @param findings a hang or crash first, then the dearest first; none for a healthy run
 * @param causes the exact ones, the largest first, which add up to the exact waiting; then bounds
 */
public record Explanation(List<Finding> findings, List<Cause> causes) {}
