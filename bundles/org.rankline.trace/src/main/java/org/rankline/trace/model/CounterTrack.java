package org.rankline.trace.model;

import org.rankline.trace.Counter;

/** One process's counter, with the number of its values and the least and greatest of them. */
public record CounterTrack(int process, Counter counter, long values, double min, double max) {}
