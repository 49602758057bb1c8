package org.rankline.bench.ui.results;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.rankline.bench.scan.Outliers;
import org.rankline.bench.scan.Scan;
import org.rankline.bench.scan.ScanText;

/** A pair scan: its findings in words, beside the matrix of its links. */
final class HeatMap {
  private final SashForm root;
  private final StyledText findings;
  private final LinkMatrix matrix;
  private Scan shown;

  HeatMap(Composite parent) {
    root = new SashForm(parent, SWT.HORIZONTAL);
    findings = new StyledText(root, SWT.READ_ONLY | SWT.WRAP | SWT.V_SCROLL);
    findings.setAlwaysShowScrollBars(false);
    findings.setMargins(4, 4, 4, 4);
    findings.setWrapIndent(16);
    matrix = new LinkMatrix(root);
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
    Outliers outliers = Outliers.of(scan, Outliers.DEFAULT_TOLERANCE);
    List<String> lines = new ArrayList<>(ScanText.findings(scan, outliers));
    lines.add("");
    lines.addAll(ScanText.summary(scan, outliers));
    findings.setText(String.join("\n", lines));
    matrix.show(scan, outliers);
  }
}
