/** Runs an MPI program through a resource manager, here or over ssh. Knows no benchmark. */
package org.rankline.launch;
