/** Decodes the ranks' files of version 2, whose records have fixed fields. */
@NullMarked
package org.rankline.trace.formats.recording.ranklog2;

import org.jspecify.annotations.NullMarked;
