/** Decodes the ranks' files of version 3. The recorder's {@code log.h} has their layout. */
@NullMarked
package org.rankline.trace.formats.recording.ranklog3;

import org.jspecify.annotations.NullMarked;
