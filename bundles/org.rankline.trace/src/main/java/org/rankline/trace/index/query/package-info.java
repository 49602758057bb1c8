/** Answers questions from an index. Start at {@link Query}. */
@NullMarked
package org.rankline.trace.index.query;

import org.jspecify.annotations.NullMarked;
