/** What a front end shows of a trace, in the compact form that requests carry. */
@NullMarked
package org.rankline.trace.service.view;

import org.jspecify.annotations.NullMarked;
