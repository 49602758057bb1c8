/** Adds up the time of nested states, for building and for querying alike. */
@NullMarked
package org.rankline.trace.index.tally;

import org.jspecify.annotations.NullMarked;
