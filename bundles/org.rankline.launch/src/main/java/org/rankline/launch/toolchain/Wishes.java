package org.rankline.launch.toolchain;

/** The tools that the user named, as paths on the target. An empty one is looked for. */
public record Wishes(String java, String mpiJar, String mpicc) {
  /** Has everything looked for. */
  public static final Wishes NONE = new Wishes("", "", "");

  /** Drops the blanks around what was typed. */
  public Wishes {
    java = java.strip();
    mpiJar = mpiJar.strip();
    mpicc = mpicc.strip();
  }
}
