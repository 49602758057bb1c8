/**
 * API for adding a trace format. Implement {@link org.rankline.trace.read.TraceFormat}, whose
 * {@link org.rankline.trace.read.TraceReader} decodes a {@link org.rankline.trace.read.TraceFile}
 * into a {@link org.rankline.trace.read.TraceSink}. Rankline sorts and indexes what it is given,
 * and unpacks gzip beforehand. No argument or result may be null.
 */
package org.rankline.trace.read;
