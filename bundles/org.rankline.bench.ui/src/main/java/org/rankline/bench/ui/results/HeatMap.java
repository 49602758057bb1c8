package org.rankline.bench.ui.results;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.rankline.bench.chart.LinkMap;
import org.rankline.bench.scan.Outliers;
import org.rankline.bench.scan.Scan;
import org.rankline.bench.scan.ScanText;
import org.rankline.bench.scan.ScanVerdict;
import org.rankline.launch.ui.widgets.TabControls;

/** A pair scan: its verdict and findings in words, beside the matrix of its links. */
final class HeatMap {
  private final SashForm root;
  private final StyledText findings;
  private final LinkCanvas matrix;
  private Scan shown;
  private Outliers outliers;

  HeatMap(Composite parent, Runnable cursorMoved) {
    root = new SashForm(parent, SWT.HORIZONTAL);
    findings = new StyledText(root, SWT.READ_ONLY | SWT.WRAP | SWT.V_SCROLL);
    findings.setAlwaysShowScrollBars(false);
    findings.setMargins(4, 4, 4, 4);
    findings.setWrapIndent(16);
    matrix = new LinkCanvas(root, findings, cursorMoved);
    TabControls.name(findings, "Findings of the scan");
    Sashes.followShape(root);
    root.setWeights(2, 3);
  }

  Control control() {
    return root;
  }

  void show(Scan scan) {
    if (scan == shown) {
      return;
    }
    shown = scan;
    outliers = Outliers.of(scan, Outliers.DEFAULT_TOLERANCE);
    String headline = ScanText.verdict(ScanVerdict.of(scan, outliers));
    List<String> lines = new ArrayList<>(List.of(headline));
    lines.addAll(ScanText.findings(scan, outliers));
    lines.add("");
    lines.addAll(ScanText.summary(scan, outliers));
    findings.setText(String.join("\n", lines));
    findings.setStyleRange(new StyleRange(0, headline.indexOf('.') + 1, null, null, SWT.BOLD));
    matrix.show(new LinkMap(scan, outliers));
  }

  LinkCanvas matrix() {
    return matrix;
  }

  /** The links as they are now, for any thread to write. */
  Export.Table links() {
    Scan scan = shown;
    Outliers found = outliers;
    return out -> ScanText.writeCsv(scan, found, out);
  }

  String selectedText() {
    return findings.getSelectionText();
  }
}
