/** What a search steps through, and what it finds. */
@NullMarked
package org.rankline.trace.service.search;

import org.jspecify.annotations.NullMarked;
