/** Where the files of a recording lie: loose in a folder, or stored in a zip. */
@NullMarked
package org.rankline.trace.formats.recording.container;

import org.jspecify.annotations.NullMarked;
