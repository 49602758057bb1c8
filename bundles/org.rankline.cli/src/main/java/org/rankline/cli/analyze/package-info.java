/** {@code rankline analyze} and its reports. */
@NullMarked
package org.rankline.cli.analyze;

import org.jspecify.annotations.NullMarked;
