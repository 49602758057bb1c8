/** A definition's attributes at work: substituted into texts, and set from a command's output. */
@NullMarked
package org.rankline.launch.definition.template;

import org.jspecify.annotations.NullMarked;
