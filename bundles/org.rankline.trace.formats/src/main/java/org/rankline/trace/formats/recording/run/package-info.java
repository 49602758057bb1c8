/** What the ranks' files of any version say of their run: worlds, communicators, categories. */
@NullMarked
package org.rankline.trace.formats.recording.run;

import org.jspecify.annotations.NullMarked;
