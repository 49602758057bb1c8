/** Where indexes are kept between sessions, and under which names. */
@NullMarked
package org.rankline.trace.index.cache;

import org.jspecify.annotations.NullMarked;
