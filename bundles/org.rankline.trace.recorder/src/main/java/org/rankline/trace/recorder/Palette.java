package org.rankline.trace.recorder;

import java.util.List;
import java.util.Map;

/**
 * Colours of MPI's calls, by the X11 names that CLOG2 uses: a hue for a family, a shade for a call.
 */
final class Palette {
  private static final Map<String, String> COMMON =
      Map.ofEntries(
          Map.entry("MPI_Send", "RoyalBlue"),
          Map.entry("MPI_Isend", "LightSkyBlue"),
          Map.entry("MPI_Ssend", "SlateBlue"),
          Map.entry("MPI_Sendrecv", "LightSeaGreen"),
          Map.entry("MPI_Recv", "MediumSeaGreen"),
          Map.entry("MPI_Irecv", "PaleGreen"),
          Map.entry("MPI_Wait", "salmon"),
          Map.entry("MPI_Waitall", "IndianRed"),
          Map.entry("MPI_Waitany", "firebrick"),
          Map.entry("MPI_Waitsome", "LightCoral"),
          Map.entry("MPI_Test", "SandyBrown"),
          Map.entry("MPI_Barrier", "goldenrod"),
          Map.entry("MPI_Ibarrier", "khaki"),
          Map.entry("MPI_Bcast", "orchid"),
          Map.entry("MPI_Reduce", "plum"),
          Map.entry("MPI_Allreduce", "MediumPurple"),
          Map.entry("MPI_Alltoall", "PaleVioletRed"),
          Map.entry("MPI_Allgather", "DarkOrchid"),
          Map.entry("MPI_Gather", "HotPink"),
          Map.entry("MPI_Scatter", "thistle"));

  private static final List<String> RECEIVES =
      List.of("YellowGreen", "SeaGreen", "OliveDrab", "DarkSeaGreen");
  private static final List<String> TESTS =
      List.of("coral", "LightSalmon", "DarkOrange", "DarkSalmon");

  /** In the order of {@code enum log_family}. */
  private static final List<List<String>> FAMILIES =
      List.of(
          List.of("CornflowerBlue", "DodgerBlue", "DeepSkyBlue", "SkyBlue", "LightSteelBlue"),
          TESTS,
          List.of(
              "MediumOrchid", "violet", "MediumSlateBlue", "VioletRed", "BlueViolet", "LightPink"),
          List.of("SlateGray", "LightSlateGray", "gray", "DimGray", "gainsboro"),
          List.of("DarkTurquoise", "CadetBlue", "MediumAquamarine", "turquoise", "PaleTurquoise"),
          List.of("peru", "tan", "sienna", "burlywood", "RosyBrown", "chocolate"));

  private Palette() {}

  /** The same in every trace, whatever else the program calls. */
  static String color(Legend.Call call) {
    List<String> shades =
        call.name().matches("(?i).*(recv|probe).*")
            ? RECEIVES
            : FAMILIES.get(Math.floorMod(call.family(), FAMILIES.size()));
    return COMMON.getOrDefault(
        call.name(), shades.get(Math.floorMod(call.name().hashCode(), shades.size())));
  }
}
