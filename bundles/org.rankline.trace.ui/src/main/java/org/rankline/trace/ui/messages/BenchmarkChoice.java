package org.rankline.trace.ui.messages;

import java.nio.file.Path;
import org.eclipse.core.runtime.preferences.IEclipsePreferences;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.FileDialog;
import org.rankline.bench.file.OneWayTimes;
import org.rankline.trace.analysis.messages.NetworkRates;
import org.rankline.trace.ui.BackgroundRunner;

/** The benchmark result that messages are held against, which the workspace remembers. */
final class BenchmarkChoice {
  private static final String KEY = "messages.benchmark";

  private final IEclipsePreferences memory =
      InstanceScope.INSTANCE.getNode("org.rankline.trace.ui");
  private final Control owner;
  private final Runnable changed;
  private final BackgroundRunner runner;
  private NetworkRates rates;
  private String problem = "";

  BenchmarkChoice(Control owner, Runnable changed) {
    this.owner = owner;
    this.changed = changed;
    runner =
        BackgroundRunner.visible("Reading a benchmark result", owner, why -> take(null, why + "."));
    load();
  }

  /** Null if there are none. */
  NetworkRates rates() {
    return rates;
  }

  /** Why the chosen file is of no use; may be empty. */
  String problem() {
    return problem;
  }

  void choose() {
    FileDialog dialog = new FileDialog(owner.getShell(), SWT.OPEN);
    dialog.setText("Choose a Benchmark Result with a Ping-Pong");
    String file = dialog.open();
    if (file != null) {
      memory.put(KEY, file);
      load();
    }
  }

  void forget() {
    memory.remove(KEY);
    runner.cancel();
    take(null, "");
  }

  private void take(NetworkRates found, String why) {
    rates = found;
    problem = why;
    changed.run();
  }

  private void load() {
    String file = memory.get(KEY, "");
    if (file.isEmpty()) {
      return;
    }
    runner.run(
        progress -> {
          OneWayTimes times = OneWayTimes.read(Path.of(file));
          return new NetworkRates(times.source(), times.seconds());
        },
        found -> take(found, ""));
  }
}
