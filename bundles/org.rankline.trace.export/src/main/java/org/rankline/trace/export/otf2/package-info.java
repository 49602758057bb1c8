/** Writes an OTF2 archive, without OTF2's library. */
@NullMarked
package org.rankline.trace.export.otf2;

import org.jspecify.annotations.NullMarked;
