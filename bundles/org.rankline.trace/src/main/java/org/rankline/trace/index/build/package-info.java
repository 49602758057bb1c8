/** Builds an index from what a reader reports. Start at {@link IndexBuilder}. */
@NullMarked
package org.rankline.trace.index.build;

import org.jspecify.annotations.NullMarked;
