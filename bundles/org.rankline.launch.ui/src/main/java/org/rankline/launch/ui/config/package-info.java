/** What a launch configuration stores of its target, and the definitions that it may name. */
@NullMarked
package org.rankline.launch.ui.config;

import org.jspecify.annotations.NullMarked;
