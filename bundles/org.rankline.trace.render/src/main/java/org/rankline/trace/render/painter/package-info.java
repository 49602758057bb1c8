/** Paints a viewport from the index. Start at {@link Frame} or {@link Picture}. */
@NullMarked
package org.rankline.trace.render.painter;

import org.jspecify.annotations.NullMarked;
