package org.rankline.ui;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.core.runtime.Platform;

/** A preference: its key, and what makes a value of it wrong. */
public enum Setting {
  CACHE_FOLDER("cacheFolder"),
  CACHE_LIMIT("cacheLimit"),
  MPI("mpiFolder", "mpirun", "mpiexec", "mpicc"),
  SCHEDULER("schedulerFolder", "sbatch", "qsub", "bsub"),
  SSH("sshFolder", "ssh");

  public static final String NODE = "org.rankline.ui";

  public final String key;

  /** A tool's folder holds at least one of these. */
  private final List<String> programs;

  Setting(String key, String... programs) {
    this.key = key;
    this.programs = List.of(programs);
  }

  /** The value in force. That of a tool is empty if it is left to the PATH. */
  public String value() {
    return expand(Platform.getPreferencesService().getString(NODE, key, "", null));
  }

  /** What was typed, with the home folder in place of a leading tilde. */
  public static String expand(String typed) {
    String text = typed.strip();
    return text.equals("~") || text.startsWith("~/")
        ? System.getProperty("user.home") + text.substring(1)
        : text;
  }

  /** Why the text cannot be stored, or nothing. Does not touch the disk. */
  public String error(String text) {
    if (this == CACHE_LIMIT) {
      return text.matches("\\d{1,9}") ? "" : "Give a whole number of gigabytes.";
    }
    if (text.isEmpty()) {
      return this == CACHE_FOLDER ? "Give a folder." : "";
    }
    if (this != CACHE_FOLDER && text.contains(File.pathSeparator)) {
      return "Give one folder, with no \"" + File.pathSeparator + "\" in its path.";
    }
    try {
      return Path.of(text).isAbsolute() ? "" : "Give the folder's full path.";
    } catch (InvalidPathException e) {
      return "This is not a path: " + e.getReason() + ".";
    }
  }

  /** What the disk says against a text that has no error, or nothing. */
  public String warning(String text) {
    if (this == CACHE_LIMIT || text.isEmpty()) {
      return "";
    }
    Path folder = Path.of(text);
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      return this == CACHE_FOLDER ? "This is a file." : "This is a file. Give its folder.";
    }
    if (this == CACHE_FOLDER) {
      Path existing = folder;
      while (!Files.exists(existing) && existing.getParent() != null) {
        existing = existing.getParent();
      }
      return Files.isDirectory(existing) && Files.isWritable(existing)
          ? ""
          : "Rankline cannot write in " + existing + ".";
    }
    if (!Files.exists(folder)) {
      return "There is no such folder.";
    }
    if (holdsProgram(folder)) {
      return "";
    }
    return holdsProgram(folder.resolve("bin"))
        ? "The programs are in its subfolder bin. Give that."
        : "This folder has no " + String.join(" or ", programs) + ".";
  }

  private boolean holdsProgram(Path folder) {
    return programs.stream()
        .map(folder::resolve)
        .anyMatch(file -> Files.isRegularFile(file) && Files.isExecutable(file));
  }
}
