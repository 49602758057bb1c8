/** Controls and threading helpers that the launch dialogs share. */
@NullMarked
package org.rankline.launch.ui.widgets;

import org.jspecify.annotations.NullMarked;
