/** What a trace's call stacks say of the user's code. */
@NullMarked
package org.rankline.trace.analysis.code;

import org.jspecify.annotations.NullMarked;
