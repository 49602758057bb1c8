package org.rankline.launch.ui.ptp;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationType;
import org.eclipse.debug.core.ILaunchManager;
import org.rankline.core.Progress;
import org.rankline.launch.job.HandOver;
import org.rankline.launch.job.Job;
import org.rankline.launch.job.Outcome;
import org.rankline.launch.job.Program;
import org.rankline.launch.job.Site;

/** Runs a program through a PTP launch configuration. Without PTP, every list here is empty. */
public final class PtpHandOver implements HandOver {
  private static final String TYPE = "org.eclipse.ptp.launch.parallelLaunch";

  private final PtpConfiguration configuration;

  private PtpHandOver(PtpConfiguration configuration) {
    this.configuration = configuration;
  }

  /** Whether PTP's launch type exists. */
  public static boolean isInstalled() {
    return type() != null;
  }

  /** The user's PTP launch configurations, by name. */
  public static List<ILaunchConfiguration> configurations() throws CoreException {
    if (!isInstalled()) {
      return List.of();
    }
    return Stream.of(manager().getLaunchConfigurations(type()))
        .filter(configuration -> !PtpConfiguration.isCopy(configuration))
        .sorted(Comparator.comparing(ILaunchConfiguration::getName, String.CASE_INSENSITIVE_ORDER))
        .toList();
  }

  /** The user's own definitions, where PTP keeps them. They are listed, not read. */
  public static List<IFile> definitionFiles() throws CoreException {
    IProject project = ResourcesPlugin.getWorkspace().getRoot().getProject("targetConfigurations");
    if (!isInstalled() || !project.isOpen()) {
      return List.of();
    }
    return Stream.of(project.members())
        .filter(
            member -> member instanceof IFile && "xml".equalsIgnoreCase(member.getFileExtension()))
        .map(IFile.class::cast)
        .toList();
  }

  /** To the named configuration, or an {@link IllegalArgumentException} that says what to do. */
  public static PtpHandOver to(String name) throws CoreException {
    if (!isInstalled()) {
      throw new IllegalArgumentException(
          "This configuration launches through Eclipse PTP, which is not installed."
              + " Install it, or choose otherwise on the Target tab.");
    }
    ILaunchConfiguration named =
        configurations().stream()
            .filter(configuration -> configuration.getName().equals(name))
            .findFirst()
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "There is no PTP launch configuration \""
                            + name
                            + "\". Choose another on the Target tab."));
    PtpConfiguration configuration = new PtpConfiguration(named);
    if (!configuration.importedScript().isEmpty()) {
      throw new IllegalArgumentException(
          "\""
              + name
              + "\" would submit its imported script "
              + configuration.importedScript()
              + " instead of the benchmark. Choose a PTP configuration without one.");
    }
    return new PtpHandOver(configuration);
  }

  @Override
  public String name() {
    return "PTP: " + configuration.name();
  }

  @Override
  public OptionalInt ranks() {
    return configuration.ranks();
  }

  /** The site must see the files that PTP's connection sees. */
  @Override
  public Outcome run(Site site, Program program, Job.Listener listener, Progress progress)
      throws IOException {
    RankFiles files = RankFiles.stage(site, program, progress);
    try (PtpLaunch launch = PtpLaunch.start(configuration, files.folder(), files.wrapper())) {
      return new PtpFollower(launch, files, listener).follow(progress);
    } catch (CoreException e) {
      files.remove();
      throw new IOException(
          "PTP could not launch \""
              + configuration.name()
              + "\": "
              + e.getMessage()
              + "\nThe program was put on "
              + site.connection().name()
              + "; PTP's connection must lead there too.",
          e);
    }
  }

  private static ILaunchManager manager() {
    return DebugPlugin.getDefault().getLaunchManager();
  }

  private static ILaunchConfigurationType type() {
    return manager().getLaunchConfigurationType(TYPE);
  }
}
