/** Finding and repairing skewed clocks. */
package org.rankline.trace.analysis.clock;
