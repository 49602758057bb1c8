/** Turns an index back into each thread's records, for the formats that are made of those. */
@NullMarked
package org.rankline.trace.export.records;

import org.jspecify.annotations.NullMarked;
