/** The requests that a front end may ask of a trace. Start at {@link TraceService}. */
@NullMarked
package org.rankline.trace.service;

import org.jspecify.annotations.NullMarked;
