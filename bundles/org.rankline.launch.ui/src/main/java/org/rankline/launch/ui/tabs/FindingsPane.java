package org.rankline.launch.ui.tabs;

import java.util.List;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.resource.JFaceColors;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Composite;
import org.rankline.launch.toolchain.Finding;
import org.rankline.launch.ui.widgets.TabControls;

/** What "Check Target" found, as text that can be copied into a mail to the site. */
final class FindingsPane {
  private static final int INDENT = 18;

  private final StyledText text;

  FindingsPane(Composite parent) {
    text = new StyledText(parent, SWT.BORDER | SWT.READ_ONLY | SWT.WRAP | SWT.V_SCROLL);
    TabControls.name(text, "Findings");
    text.setMargins(5, 3, 5, 3);
    text.setAlwaysShowScrollBars(false);
    GridDataFactory.fillDefaults().grab(true, true).hint(300, 110).applyTo(text);
  }

  void say(String message) {
    text.setText(message);
  }

  void show(List<Finding> findings) {
    text.setText("");
    for (Finding finding : findings) {
      String head = (finding.ok() ? "\u2713 " : "\u2717 ") + finding.subject() + ":";
      int start = text.getCharCount();
      text.append(head + " " + finding.detail().strip() + "\n");
      StyleRange style = new StyleRange(start, head.length(), null, null, SWT.BOLD);
      style.foreground = finding.ok() ? null : JFaceColors.getErrorText(text.getDisplay());
      text.setStyleRange(style);
      if (!finding.advice().isEmpty()) {
        int first = text.getLineCount() - 1;
        // The advice names the command line's flags in brackets.
        text.append(finding.advice().strip().replaceAll(" \\(--[a-z-]+\\)", "") + "\n");
        text.setLineIndent(first, text.getLineCount() - 1 - first, INDENT);
        text.setLineWrapIndent(first, text.getLineCount() - 1 - first, INDENT);
        text.setLineIndent(text.getLineCount() - 1, 1, 0);
      }
    }
  }
}
