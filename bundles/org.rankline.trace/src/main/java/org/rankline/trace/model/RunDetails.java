package org.rankline.trace.model;

import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import org.rankline.trace.Capability;
import org.rankline.trace.Ending;
import org.rankline.trace.OpenCall;
import org.rankline.trace.RunFacts;
import org.rankline.trace.Track;

/**
 * What a reader declared beside the drawables. {@link Overview} has the short ways to ask.
 *
 * @param tracks one for each timeline
 * @param endings by process, for those of which it is known
 * @param jobEnd when the job ended, or how far it has run, if the reader said so
 * @param openCalls by timeline
 * @param clocks by process whose clock is known, the lowest process that reads it
 * @param hasGaps whether recording was paused or stopped, or collectives were left out
 * @param stopped the earliest time at which a process's timelines were stopped
 * @param untimedCalls the calls that are in the totals and on no timeline
 * @param samples how many there are, on all timelines
 * @param contexts how many there are
 * @param counters those with a value, by process and name
 * @param stackDepths one for each timeline; see {@link Overview#stackDepth}
 */
public record RunDetails(
    Set<Capability> capabilities,
    List<Track> tracks,
    RunFacts facts,
    SortedMap<Integer, Ending> endings,
    OptionalLong jobEnd,
    SortedMap<Integer, OpenCall> openCalls,
    SortedMap<Integer, Integer> clocks,
    boolean hasGaps,
    OptionalLong stopped,
    long untimedCalls,
    long samples,
    int contexts,
    List<CounterTrack> counters,
    List<Integer> stackDepths) {}
