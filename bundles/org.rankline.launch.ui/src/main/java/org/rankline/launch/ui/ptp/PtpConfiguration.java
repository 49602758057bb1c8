package org.rankline.launch.ui.ptp;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.core.ILaunchManager;

/** A user's PTP launch configuration, read as PTP's engine reads it. */
final class PtpConfiguration {
  private static final String KEY = "org.eclipse.ptp.launch.";
  private static final String COPY = "org.rankline.launch.ui.ptp.copy";
  private static final String SCRIPT = "script_path";

  // The names that PTP's own definitions use.
  private static final List<String> RANKS =
      List.of(
          "MP_PROCS_ATTR",
          "mpiNumberOfProcesses",
          "srun.ntasks",
          "ntasks",
          "LSF_NUM_PROCS",
          "LL_TOTAL_TASKS",
          "mpirun.np");
  private static final List<String> OUTPUT_FILES =
      List.of(
          "output", "Output_Path", "LL_STDOUT", "LSF_STDOUT_PATH_NEW", "LSF_STDOUT_PATH_APPEND");
  private static final List<String> ERROR_FILES =
      List.of("error", "Error_Path", "LL_STDERR", "LSF_STDERR_PATH_NEW", "LSF_STDERR_PATH_APPEND");

  /** Grid Engine's {@code NAME SLOTS}. In a name such as {@code 4way}, slots are not ranks. */
  private static final Pattern SLOTS = Pattern.compile("(?!\\d+way\\s)\\S+\\s+(\\d+)");

  private final ILaunchConfiguration original;
  private final String id;
  private final Map<String, String> values = new HashMap<>();

  PtpConfiguration(ILaunchConfiguration original) throws CoreException {
    this.original = original;
    id = original.getAttribute(KEY + "RESOURCE_MANAGER_NAME", "");
    // PTP keeps what was typed on every page, and uses what the page chosen last lists as valid.
    String page = original.getAttribute(id + ".current_controller", "");
    Map<String, Object> stored = original.getAttributes();
    for (String name : original.getAttribute(id + ".valid_" + page, "").split(" ")) {
      values.put(name, stored.getOrDefault(id + "." + name, "").toString().strip());
    }
  }

  static boolean isCopy(ILaunchConfiguration configuration) {
    try {
      return configuration.hasAttribute(COPY);
    } catch (CoreException unreadable) {
      return false;
    }
  }

  String name() {
    return original.getName();
  }

  boolean hasTargetSystem() {
    return !id.isEmpty();
  }

  /** The script that PTP would submit in place of any program, or "". */
  String importedScript() {
    return value(SCRIPT);
  }

  /** Empty where the count is left to the scheduler, or is in an attribute of another name. */
  OptionalInt ranks() {
    Matcher slots = SLOTS.matcher(value("Resource_List.pe"));
    return Stream.concat(
            RANKS.stream().map(this::value), Stream.of(slots.matches() ? slots.group(1) : ""))
        .filter(count -> count.matches("0*[1-9]\\d{0,8}"))
        .mapToInt(Integer::parseInt)
        .findFirst();
  }

  /** An unsaved copy that runs the executable, and touches no file of the user's own job. */
  ILaunchConfiguration copyFor(String folder, String executable) throws CoreException {
    String tag = UUID.randomUUID().toString().substring(0, 8);
    ILaunchConfigurationWorkingCopy copy = original.copy(name() + " (Rankline " + tag + ")");
    copy.setContainer(null);
    copy.setAttribute(COPY, true);
    copy.setAttribute(ILaunchManager.ATTR_PRIVATE, true);
    copy.setAttribute(KEY + "ATTR_REMOTE_EXECUTABLE_PATH", executable);
    copy.setAttribute(KEY + "ARGUMENT_ATTR", "");
    copy.setAttribute(KEY + "ATTR_COPY_EXECUTABLE_FROM_LOCAL", false);
    copy.setAttribute(KEY + "ATTR_SYNC_BEFORE", false);
    copy.setAttribute(KEY + "ATTR_SYNC_AFTER", false);
    // With this key, PTP would ask to start its system monitor.
    copy.removeAttribute(KEY + "SYSTEM_TYPE");
    copy.removeAttribute(id + "." + SCRIPT);
    // PTP's engine reads these three, and only its dialog derives them from the keys above.
    copy.setAttribute(id + ".executablePath", executable);
    copy.setAttribute(id + ".executableDirectory", folder);
    copy.setAttribute(id + ".progArgs", "");
    redirect(copy, OUTPUT_FILES, "stdout_remote_path", folder + "/job.out");
    redirect(copy, ERROR_FILES, "stderr_remote_path", folder + "/job.err");
    return copy;
  }

  /** The scheduler would overwrite a file that the user named. PTP looks for it in {@code link}. */
  private void redirect(
      ILaunchConfigurationWorkingCopy copy, List<String> names, String link, String path) {
    for (String name : names) {
      if (!value(name).isEmpty()) {
        copy.setAttribute(id + "." + name, path);
        copy.setAttribute(id + "." + link, path);
      }
    }
  }

  private String value(String name) {
    return values.getOrDefault(name, "");
  }
}
