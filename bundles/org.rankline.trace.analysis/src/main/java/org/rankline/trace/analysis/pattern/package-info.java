/** The ways in which a call can wait, for the analysis and for those who show it. */
@NullMarked
package org.rankline.trace.analysis.pattern;

import org.jspecify.annotations.NullMarked;
