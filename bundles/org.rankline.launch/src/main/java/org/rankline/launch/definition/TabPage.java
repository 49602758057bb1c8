package org.rankline.launch.definition;

import java.util.List;

/** A page of the launch tab, whose widgets fill a grid row by row. */
public record TabPage(String title, int columns, List<Widget> widgets) {}
