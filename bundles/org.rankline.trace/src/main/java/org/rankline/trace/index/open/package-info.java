/** Opens a trace, from its cached index or by building one. Start at {@link Traces}. */
@NullMarked
package org.rankline.trace.index.open;

import org.jspecify.annotations.NullMarked;
