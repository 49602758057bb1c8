/** Who sent how much to whom. */
package org.rankline.trace.analysis.messages;
