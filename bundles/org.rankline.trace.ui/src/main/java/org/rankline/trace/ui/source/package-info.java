/**
 * Opens the source of a trace's program, marks its costly lines, and leads back to the timeline.
 */
@NullMarked
package org.rankline.trace.ui.source;

import org.jspecify.annotations.NullMarked;
