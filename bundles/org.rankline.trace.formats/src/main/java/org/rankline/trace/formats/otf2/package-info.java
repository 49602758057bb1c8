/** The reader of OTF2 archives, and the numbers and names that it shares with the export. */
@NullMarked
package org.rankline.trace.formats.otf2;

import org.jspecify.annotations.NullMarked;
