/**
 * What a launch type needs around its runs: its dialog, its files, and its jobs after a restart.
 */
@NullMarked
package org.rankline.launch.ui;

import org.jspecify.annotations.NullMarked;
