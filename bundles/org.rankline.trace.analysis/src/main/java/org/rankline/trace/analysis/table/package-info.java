/** The results of analysis as tables, for text and CSV. */
package org.rankline.trace.analysis.table;
