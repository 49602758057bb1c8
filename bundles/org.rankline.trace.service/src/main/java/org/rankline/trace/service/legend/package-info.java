/** The legend's lines and figures, and the user's choices for categories. */
@NullMarked
package org.rankline.trace.service.legend;

import org.jspecify.annotations.NullMarked;
