/** The Target and Resources tabs, which say where an MPI job runs, whatever it runs. */
@NullMarked
package org.rankline.launch.ui.tabs;

import org.jspecify.annotations.NullMarked;
