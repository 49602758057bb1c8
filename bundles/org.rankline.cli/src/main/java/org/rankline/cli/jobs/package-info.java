/** {@code rankline jobs}, which takes up benchmarks and recordings that are still pending. */
@NullMarked
package org.rankline.cli.jobs;

import org.jspecify.annotations.NullMarked;
