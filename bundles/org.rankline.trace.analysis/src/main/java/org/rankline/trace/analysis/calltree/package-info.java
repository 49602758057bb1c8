/** Where the ranks' time goes, by call path, function and line. Start at {@link CallProfile}. */
@NullMarked
package org.rankline.trace.analysis.calltree;

import org.jspecify.annotations.NullMarked;
