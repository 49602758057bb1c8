/** Writes a trace in the formats of other tools. {@link Export} is the one way in. */
package org.rankline.trace.export;
