/** Which messages a picture draws, and which drawables it highlights. */
@NullMarked
package org.rankline.trace.render.filter;

import org.jspecify.annotations.NullMarked;
