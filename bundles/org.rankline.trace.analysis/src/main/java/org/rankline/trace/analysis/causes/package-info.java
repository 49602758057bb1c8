/** Charges all waiting to the work that began it. docs/causes.md gives the rules. */
@NullMarked
package org.rankline.trace.analysis.causes;

import org.jspecify.annotations.NullMarked;
