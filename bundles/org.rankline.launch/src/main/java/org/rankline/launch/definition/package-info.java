/**
 * Turns a PTP target system configuration into commands and scripts, and reads their output. Starts
 * no process.
 */
package org.rankline.launch.definition;
