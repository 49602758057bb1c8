/** A running job as Eclipse sees it: a process with a console. */
@NullMarked
package org.rankline.launch.ui.console;

import org.jspecify.annotations.NullMarked;
