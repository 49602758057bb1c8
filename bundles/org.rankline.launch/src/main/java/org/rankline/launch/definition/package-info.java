/** A PTP target system configuration, read and checked. No package below this starts a process. */
@NullMarked
package org.rankline.launch.definition;

import org.jspecify.annotations.NullMarked;
