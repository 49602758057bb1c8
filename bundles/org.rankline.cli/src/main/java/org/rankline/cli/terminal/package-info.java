/** A command's dealings with its caller: streams, progress, Ctrl+C and bad usage. */
@NullMarked
package org.rankline.cli.terminal;

import org.jspecify.annotations.NullMarked;
