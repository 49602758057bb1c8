/** API: the values that a reader gives to its sink. */
package org.rankline.trace;
