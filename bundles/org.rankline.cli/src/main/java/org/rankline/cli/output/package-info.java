/** The forms that commands print in: tables, wrapped text and JSON. */
@NullMarked
package org.rankline.cli.output;

import org.jspecify.annotations.NullMarked;
