package org.rankline.trace.formats.clog1;

import org.rankline.trace.Category;

/** A state, and the event numbers that open and close it. */
record Definition(int start, int end, Category category) {}
