/** Runs shell scripts and copies files, on this machine or over ssh. */
package org.rankline.launch.connection;
