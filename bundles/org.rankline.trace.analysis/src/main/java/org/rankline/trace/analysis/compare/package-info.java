/** Comparing two traces. */
package org.rankline.trace.analysis.compare;
