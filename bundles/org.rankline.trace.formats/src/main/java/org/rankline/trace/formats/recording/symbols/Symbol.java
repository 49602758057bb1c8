package org.rankline.trace.formats.recording.symbols;

import org.rankline.trace.SourceLine;

/**
 * A function that was running at an address, and its line there.
 *
 * @param function readable, and with all its namespaces
 */
public record Symbol(String function, SourceLine source) {}
