/** What the commands that start jobs share, and {@code rankline check}. */
@NullMarked
package org.rankline.cli.launch;

import org.jspecify.annotations.NullMarked;
