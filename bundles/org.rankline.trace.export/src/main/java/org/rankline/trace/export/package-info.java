/** Writes a trace in the formats of other tools. {@link Export} is the one way in. */
@NullMarked
package org.rankline.trace.export;

import org.jspecify.annotations.NullMarked;
