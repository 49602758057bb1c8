/**
 * The values that a trace is made of. Those that a reader gives to its sink are API: {@link
 * org.rankline.trace.Category}, {@link org.rankline.trace.Shape}, {@link
 * org.rankline.trace.InfoFormat}, {@link org.rankline.trace.Oddity} and {@link
 * org.rankline.trace.ViewMap}.
 */
package org.rankline.trace;
