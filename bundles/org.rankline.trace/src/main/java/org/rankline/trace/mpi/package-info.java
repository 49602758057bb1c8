/** The one table of MPI's calls. Start at {@link MpiCalls}. */
@NullMarked
package org.rankline.trace.mpi;

import org.jspecify.annotations.NullMarked;
