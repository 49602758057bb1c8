/** The files of an index: their layout, their checksums and their mapping into memory. */
@NullMarked
package org.rankline.trace.index.store;

import org.jspecify.annotations.NullMarked;
