package org.rankline.trace.ui.messages;

import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import org.eclipse.swt.widgets.Composite;
import org.rankline.trace.analysis.messages.Metric;
import org.rankline.trace.analysis.messages.NetworkRates;
import org.rankline.trace.analysis.messages.SizeClass;
import org.rankline.trace.model.NamedCommunicator;
import org.rankline.trace.render.Surface;
import org.rankline.trace.render.Theme;
import org.rankline.trace.render.filter.ArrowFilter;

/** The histogram of sizes, and its cursor. */
final class SizeCanvas extends ChartCanvas {
  private List<SizeClass> sizes = List.of();
  private Metric metric = Metric.MESSAGES;
  private NetworkRates network;
  private boolean timed;
  private int cursor;

  SizeCanvas(Composite parent, Host host) {
    super(parent, "Message sizes", host);
  }

  /** The network may be null. */
  void show(List<SizeClass> classes, Metric chosen, NetworkRates rates, boolean withRates) {
    timed = withRates;
    sizes = classes;
    metric = chosen;
    network = rates;
    move(0, 0);
    renewed();
  }

  private SizeChart chart() {
    return new SizeChart(sizes, timed, canvas.getSize().x, canvas.getSize().y);
  }

  @Override
  boolean isReady() {
    return !sizes.isEmpty();
  }

  @Override
  void draw(Surface surface, Theme theme) {
    SizeChart chart = chart();
    if (canvas.isFocusControl()) {
      chart.mark(surface, sizes.get(cursor), theme.text(), theme);
    }
    for (SizeClass size : sizes) {
      if (host.arrows()
          .get()
          .on(NamedCommunicator.ALL)
          .equals(ArrowFilter.sized(size.least(), size.most()))) {
        chart.mark(surface, size, theme.alarm(), theme);
      }
    }
    chart.draw(surface, metric, network, theme);
  }

  @Override
  String describe(int x, int y) {
    int index = isReady() ? chart().indexAt(x) : -1;
    return index < 0 ? null : describeClass(sizes.get(index));
  }

  @Override
  String describeCursor() {
    return isReady() ? describeClass(sizes.get(cursor)) : "";
  }

  private String describeClass(SizeClass size) {
    String from =
        size.least() < size.most() ? String.format(Locale.ROOT, "%,d to ", size.least()) : "";
    String text =
        from + Amounts.counted(size.most(), "byte") + ": " + Amounts.amount(size.flow(), true);
    double got = Metric.RATE.of(size.flow());
    if (network != null && got > 0) {
      OptionalDouble could = size.attainable(network);
      text +=
          could.isEmpty()
              ? "\nThe benchmark did not measure this size"
              : "\nThat is %s of the %s that the network can give"
                  .formatted(
                      Amounts.percent(got / could.getAsDouble()),
                      Amounts.rate(could.getAsDouble()));
    }
    return timed ? text + "\n" + Amounts.durations(size.flow()) : text;
  }

  @Override
  boolean point(int x, int y) {
    int index = chart().indexAt(x);
    cursor = index < 0 ? cursor : index;
    return index >= 0;
  }

  @Override
  void move(int right, int down) {
    cursor = Math.max(0, Math.min(sizes.size() - 1, cursor + right));
  }

  @Override
  ArrowFilter arrowsAtCursor() {
    return ArrowFilter.sized(sizes.get(cursor).least(), sizes.get(cursor).most());
  }
}
