/** Records MPI programs: builds the preloaded library, and merges what the ranks write. */
package org.rankline.trace.recorder;
