/** The picture of who waits for whom in a run that hung. */
@NullMarked
package org.rankline.trace.render.hang;

import org.jspecify.annotations.NullMarked;
