package org.rankline.trace.ui.rows;

import java.util.function.Function;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.jface.dialogs.StatusDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.rankline.trace.render.filter.ArrowFilter;
import org.rankline.trace.render.filter.NumberList;
import org.rankline.trace.ui.TraceSession;
import org.rankline.trace.ui.messages.CommunicatorChoice;

/** Asks which messages to draw, and says what is wrong with a field as it is typed. */
final class ArrowFilterDialog extends StatusDialog {
  private static final int FIELD_CHARS = 48;

  private final TraceSession session;
  private ArrowFilter filter;
  private Text ranks;
  private Combo ends;
  private Text receivers;
  private Text tags;
  private Text least;
  private Text most;
  private CommunicatorChoice communicator;

  ArrowFilterDialog(Shell parent, TraceSession session) {
    super(parent);
    this.session = session;
    filter = session.arrangement().arrows();
    setTitle("Filter Messages");
    setHelpAvailable(false);
  }

  /** The last valid content of the fields. */
  ArrowFilter filter() {
    return filter;
  }

  @Override
  protected Control createDialogArea(Composite parent) {
    Composite area = (Composite) super.createDialogArea(parent);
    ((GridLayout) area.getLayout()).numColumns = 2;
    ranks = field(area, "&Ranks:", "All, or such as 0-3,8", filter.ranks());
    new Label(area, SWT.NONE).setText("&Direction:");
    ends = new Combo(area, SWT.READ_ONLY);
    for (ArrowFilter.Ends each : ArrowFilter.Ends.values()) {
      ends.add("Messages " + each.words() + " these ranks");
    }
    ends.select(filter.ends().ordinal());
    ends.addListener(SWT.Selection, event -> read());
    GridDataFactory.fillDefaults().applyTo(ends);
    tags = field(area, "&Tags:", "All, or such as 7,100-199", filter.tags());
    least =
        field(
            area,
            "&Smallest size:",
            "Bytes, such as 512 or 4k",
            filter.least() == 0 ? "" : filter.least());
    most =
        field(
            area,
            "&Largest size:",
            "No limit, or such as 1.5M",
            filter.most() == ArrowFilter.NO_LIMIT ? "" : filter.most());
    receivers = field(area, "&Only to ranks:", "All, or such as 4-7", filter.receivers());
    new Label(area, SWT.NONE).setText("&Communicator:");
    communicator = new CommunicatorChoice(area, this::read);
    communicator.load(session, filter.communicator());
    GridDataFactory.fillDefaults().applyTo(communicator.control());
    ranks.setFocus();
    return area;
  }

  private Text field(Composite area, String label, String hint, Object value) {
    new Label(area, SWT.NONE).setText(label);
    Text text = new Text(area, SWT.BORDER);
    text.setMessage(hint);
    text.setText(value.toString());
    text.addListener(SWT.Modify, event -> read());
    GridDataFactory.fillDefaults()
        .grab(true, false)
        .hint(convertWidthInCharsToPixels(FIELD_CHARS), SWT.DEFAULT)
        .applyTo(text);
    return text;
  }

  private void read() {
    IStatus status = Status.OK_STATUS;
    try {
      filter =
          new ArrowFilter(
              value("Ranks", ranks, NumberList::parse),
              ArrowFilter.Ends.values()[ends.getSelectionIndex()],
              value("Only to ranks", receivers, NumberList::parse),
              value("Tags", tags, NumberList::parse),
              value("Smallest size", least, text -> ArrowFilter.size(text, 0)),
              value("Largest size", most, text -> ArrowFilter.size(text, ArrowFilter.NO_LIMIT)),
              communicator.chosen());
    } catch (IllegalArgumentException e) {
      status = Status.error(e.getMessage());
    }
    updateStatus(status);
  }

  private static <T> T value(String name, Text field, Function<String, T> reader) {
    try {
      return reader.apply(field.getText());
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(name + ": " + e.getMessage(), e);
    }
  }
}
