/** What a definition answers with: commands to run on the target, and what their output means. */
@NullMarked
package org.rankline.launch.definition.step;

import org.jspecify.annotations.NullMarked;
