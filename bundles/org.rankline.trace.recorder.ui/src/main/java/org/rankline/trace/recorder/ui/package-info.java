/** Records and fetches traces from the workbench. */
package org.rankline.trace.recorder.ui;
