/** The files of a trace on their way to a reader: found, unpacked and matched to a format. */
@NullMarked
package org.rankline.trace.index.input;

import org.jspecify.annotations.NullMarked;
