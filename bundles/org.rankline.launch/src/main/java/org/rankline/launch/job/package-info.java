/** Submits jobs, follows them, and finds them again after a restart. */
package org.rankline.launch.job;
