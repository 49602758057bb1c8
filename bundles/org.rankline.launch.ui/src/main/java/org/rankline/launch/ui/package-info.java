/** The parts of a launch configuration that say where an MPI job runs, whatever it runs. */
package org.rankline.launch.ui;
