/** What a launch asks of a definition: which program, with which MPI, on how many ranks. */
@NullMarked
package org.rankline.launch.definition.request;

import org.jspecify.annotations.NullMarked;
