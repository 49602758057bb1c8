/** The commands that run, report and compare benchmarks. */
@NullMarked
package org.rankline.cli.bench;

import org.jspecify.annotations.NullMarked;
