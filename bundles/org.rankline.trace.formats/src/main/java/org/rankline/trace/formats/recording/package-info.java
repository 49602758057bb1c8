/** Reads Rankline's own recordings: the folder of the ranks' files, or that folder as one zip. */
@NullMarked
package org.rankline.trace.formats.recording;

import org.jspecify.annotations.NullMarked;
