/** Reads and writes result files, and reads any file that has benchmark figures. */
@NullMarked
package org.rankline.bench.file;

import org.jspecify.annotations.NullMarked;
