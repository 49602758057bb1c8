/** Reads the XML of a definition into elements that know their line. */
@NullMarked
package org.rankline.launch.definition.xml;

import org.jspecify.annotations.NullMarked;
