/** Writes CLOG2 that MPE's tools read. */
@NullMarked
package org.rankline.trace.export.clog2;

import org.jspecify.annotations.NullMarked;
