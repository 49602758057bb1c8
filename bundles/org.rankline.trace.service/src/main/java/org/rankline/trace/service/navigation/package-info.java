/** Bookmarks, saved views, typed times and the history of zooms. */
@NullMarked
package org.rankline.trace.service.navigation;

import org.jspecify.annotations.NullMarked;
