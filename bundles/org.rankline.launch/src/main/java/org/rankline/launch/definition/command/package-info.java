/**
 * Turns a definition and the values of one launch into commands. Start at {@link LaunchCommands}.
 */
@NullMarked
package org.rankline.launch.definition.command;

import org.jspecify.annotations.NullMarked;
