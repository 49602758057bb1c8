/** The few things that are worth a user's time. */
package org.rankline.trace.analysis.findings;
