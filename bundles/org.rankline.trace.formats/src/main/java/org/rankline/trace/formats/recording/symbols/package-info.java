/** Turns the addresses in a recording into functions and lines, and stores those. */
@NullMarked
package org.rankline.trace.formats.recording.symbols;

import org.jspecify.annotations.NullMarked;
