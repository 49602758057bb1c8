/** Hands a program to an installed Eclipse PTP, without depending on it. */
package org.rankline.launch.ui.ptp;
