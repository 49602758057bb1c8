/** The external sort that puts records in the order of the index's tables. */
@NullMarked
package org.rankline.trace.index.sort;

import org.jspecify.annotations.NullMarked;
