/** Pieces of the analysis's sentences. */
package org.rankline.trace.analysis.text;
