/** Shares the work of a build or a query between cores. */
@NullMarked
package org.rankline.trace.index.parallel;

import org.jspecify.annotations.NullMarked;
