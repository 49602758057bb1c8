package org.rankline.launch.ui.tabs;

import java.util.stream.Collectors;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.custom.CTabItem;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;
import org.rankline.launch.job.Preview;
import org.rankline.launch.ui.widgets.TabControls;

/** What a launch would run. */
final class PreviewPane {
  private final CTabItem command;
  private final CTabItem wrapper;
  private final CTabItem repairs;

  PreviewPane(Composite parent) {
    CTabFolder folder = new CTabFolder(parent, SWT.BORDER);
    command = item(folder, "Command and Script");
    wrapper = item(folder, "Each Rank");
    repairs = item(folder, "Repairs");
    folder.setSelection(0);
    command.setToolTipText("Words in capitals stand for names that are known only at launch.");
    repairs.setToolTipText("What is changed in the definition's commands for today's tools.");
  }

  private static CTabItem item(CTabFolder folder, String title) {
    CTabItem item = new CTabItem(folder, SWT.NONE);
    item.setText(title);
    item.setControl(TabControls.listing(folder, title));
    return item;
  }

  void show(Preview preview) {
    set(command, ("$ " + preview.command() + "\n\n" + preview.script()).strip());
    set(wrapper, preview.wrapper());
    repairs.setText("Repairs (" + preview.repairs().size() + ")");
    set(
        repairs,
        preview.repairs().isEmpty()
            ? "The definition runs as it is written."
            : preview.repairs().stream()
                .map(repair -> repair.name() + ": " + repair.explanation())
                .collect(Collectors.joining("\n\n")));
  }

  void fail(String problem) {
    set(command, "No preview. " + problem);
    set(wrapper, "");
    set(repairs, "");
    repairs.setText("Repairs");
  }

  private static void set(CTabItem item, String content) {
    Text text = (Text) item.getControl();
    if (!text.getText().equals(content)) {
      int top = text.getTopIndex();
      text.setText(content);
      text.setTopIndex(top);
    }
  }
}
