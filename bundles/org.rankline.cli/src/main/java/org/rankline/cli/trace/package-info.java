/** The commands that show or convert a trace, and the options that they share. */
@NullMarked
package org.rankline.cli.trace;

import org.jspecify.annotations.NullMarked;
