/** The critical path. */
package org.rankline.trace.analysis.path;
