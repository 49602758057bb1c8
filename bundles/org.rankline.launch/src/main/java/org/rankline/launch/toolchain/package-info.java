/** What a target has of Java and MPI, and what Rankline builds or copies there to fill the gaps. */
package org.rankline.launch.toolchain;
