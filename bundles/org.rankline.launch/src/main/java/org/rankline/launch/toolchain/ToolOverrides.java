package org.rankline.launch.toolchain;

/** The tools that the user named, as paths on the target. An empty one is looked for. */
public record ToolOverrides(String java, String mpiJar, String mpicc) {
  /** Has everything looked for. */
  public static final ToolOverrides NONE = new ToolOverrides("", "", "");

  /** Drops the blanks around what was typed. */
  public ToolOverrides {
    java = java.strip();
    mpiJar = mpiJar.strip();
    mpicc = mpicc.strip();
  }
}
