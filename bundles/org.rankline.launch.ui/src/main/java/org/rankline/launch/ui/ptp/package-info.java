/** Hands a program to an installed Eclipse PTP, through the debug platform alone. */
package org.rankline.launch.ui.ptp;
