package org.rankline.trace.service;

/**
 * What a service says to a request.
 *
 * @param clock that of its times; never {@link Clock#AUTO}
 * @param generation the state of the trace that it is from. The beginning that is shown while a
 *     file is indexed has a lower one than the whole
 * @param complete whether the trace will get no more records
 */
public record Answer<A>(A value, Clock clock, long generation, boolean complete) {}
