/** What an analysis found, as plain values and as tables for text, JSON and CSV. */
@NullMarked
package org.rankline.trace.analysis.report;

import org.jspecify.annotations.NullMarked;
