/** The span that a report covers, and how the ranks spent it. */
package org.rankline.trace.analysis.run;
