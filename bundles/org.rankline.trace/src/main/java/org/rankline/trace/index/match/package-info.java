/** Pairs sends with receives, by MPI's rule of posting order. Start at {@link PostingOrder}. */
@NullMarked
package org.rankline.trace.index.match;

import org.jspecify.annotations.NullMarked;
