/** Finds on this machine the source files that a trace names. */
@NullMarked
package org.rankline.trace.service.source;

import org.jspecify.annotations.NullMarked;
