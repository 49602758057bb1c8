package org.rankline.trace.analysis;

import java.util.Set;
import org.rankline.trace.analysis.pattern.WaitPattern;

/**
 * Something that the analysis could not compute, or could only bound, and why.
 *
 * @param patterns those that it is about; none if it is about the trace as a whole
 * @param missing whether nothing at all could be measured of them, so that they are not 0
 */
public record Note(Set<WaitPattern> patterns, boolean missing, String text) {}
