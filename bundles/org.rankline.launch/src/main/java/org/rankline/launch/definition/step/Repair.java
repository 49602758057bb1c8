package org.rankline.launch.definition.step;

/** A change made to what a stale definition produces, to be shown to the user. */
public record Repair(String name, String explanation) {}
