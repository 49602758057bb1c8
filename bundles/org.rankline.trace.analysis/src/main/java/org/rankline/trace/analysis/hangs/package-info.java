/** Why a run did not finish: who died, and who waits for whom at the trace's end. */
@NullMarked
package org.rankline.trace.analysis.hangs;

import org.jspecify.annotations.NullMarked;
