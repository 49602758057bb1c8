/** Shows the form that a definition describes, in SWT. */
@NullMarked
package org.rankline.launch.ui.form;

import org.jspecify.annotations.NullMarked;
