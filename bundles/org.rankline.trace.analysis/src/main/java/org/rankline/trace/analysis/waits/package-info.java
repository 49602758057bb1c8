/** Every wait of a trace, and sums of them. */
package org.rankline.trace.analysis.waits;
