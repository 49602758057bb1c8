package org.rankline.trace.service;

/**
 * A question to a {@link TraceService}. It says all that the answer depends on, so requests may
 * come in any order.
 *
 * @param <A> the value of its answer
 */
public sealed interface Request<A>
    permits TraceRequest,
        TimelineRequest,
        SearchRequest,
        ProfileRequest,
        AnalysisRequest,
        CallTreeRequest,
        MessageRequest {}
