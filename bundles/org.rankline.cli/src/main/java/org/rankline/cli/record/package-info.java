/** {@code rankline record}. */
@NullMarked
package org.rankline.cli.record;

import org.jspecify.annotations.NullMarked;
