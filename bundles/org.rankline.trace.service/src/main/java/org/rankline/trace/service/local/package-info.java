/** Answers requests from an index on this machine. Start at {@link LocalTraces}. */
@NullMarked
package org.rankline.trace.service.local;

import org.jspecify.annotations.NullMarked;
