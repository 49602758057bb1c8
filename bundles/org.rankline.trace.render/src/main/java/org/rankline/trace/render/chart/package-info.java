/** Charts that are drawn from figures alone. */
@NullMarked
package org.rankline.trace.render.chart;

import org.jspecify.annotations.NullMarked;
