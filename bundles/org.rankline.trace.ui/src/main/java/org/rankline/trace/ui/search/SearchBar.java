package org.rankline.trace.ui.search;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.commands.ActionHandler;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.IWorkbenchCommandConstants;
import org.eclipse.ui.IWorkbenchPartSite;
import org.eclipse.ui.handlers.IHandlerService;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.Times;
import org.rankline.trace.render.Labels;
import org.rankline.trace.render.Theme;
import org.rankline.trace.render.filter.CodeFilter;
import org.rankline.trace.render.filter.SearchCriteria;
import org.rankline.trace.service.SearchRequest.FindMatch;
import org.rankline.trace.service.search.SearchResult;
import org.rankline.trace.service.view.Details;
import org.rankline.trace.ui.Access;
import org.rankline.trace.ui.PartCommands;
import org.rankline.trace.ui.Stepper;
import org.rankline.trace.ui.SwtColors;
import org.rankline.trace.ui.TimelineMenu;
import org.rankline.trace.ui.TraceSession;

/** The editor's search: its fields, its commands, and the highlighting of matches. */
public final class SearchBar {
  private static final int TYPING_MILLIS = 150;
  private static final int NARROW = 680;
  private static final int MOST_CODE_LETTERS = 32;

  private final TraceSession session;
  private final Control timeline;
  private final Composite bar;
  private final Composite fieldRow;
  private final Composite buttonRow;
  private final List<Text> fields = new ArrayList<>();
  private final Button codeButton;
  private final Label status;
  private final Stepper stepper;
  private final Runnable highlight = this::highlight;

  private CodeFilter code = CodeFilter.NONE;

  /** Null while a field cannot be read. */
  private SearchCriteria criteria = SearchCriteria.NONE;

  /** Adds the bar, hidden, to a parent with a grid layout of one column. */
  public SearchBar(
      Composite parent,
      TraceSession session,
      IWorkbenchPartSite site,
      Control timeline,
      TimelineMenu menu) {
    this.session = session;
    this.timeline = timeline;
    bar = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(2).margins(6, 4).spacing(4, 2).applyTo(bar);
    GridDataFactory.fillDefaults().grab(true, false).exclude(true).applyTo(bar);
    bar.setVisible(false);
    stepper = new Stepper(session, bar);
    fieldRow = row(6);
    codeButton = new Button(fieldRow, SWT.PUSH);
    codeButton.setToolTipText(
        "Only calls made from this code, and samples in it. Click to drop that.");
    codeButton.setVisible(false);
    GridDataFactory.swtDefaults().exclude(true).applyTo(codeButton);
    codeButton.addListener(
        SWT.Selection,
        event -> {
          setCode(CodeFilter.NONE);
          open();
        });
    session.setCodeFinder(this::find);
    field("Name", "Part of the name of a category or a function", 80);
    field("Info", "Part of the info text", 70);
    field("Ranks", "Ranks, such as 0, 4-7", 60);
    field("At least", "The shortest duration, such as 2.5 ms", 60);
    field("At most", "The longest duration, such as 40 us", 60);
    buttonRow = row(3);
    button("Previous", "Shift+Enter, or Shift+N in the timeline", () -> step(false));
    button("Next", "Enter, or N in the timeline", () -> step(true));
    button("Close", "Esc", this::close);
    status = new Label(bar, SWT.WRAP);
    arrange();
    bar.addListener(SWT.Resize, event -> arrange());

    IAction find =
        new Action("Find...") {
          @Override
          public void run() {
            open();
          }
        };
    find.setActionDefinitionId(IWorkbenchCommandConstants.EDIT_FIND_AND_REPLACE);
    site.getService(IHandlerService.class)
        .activateHandler(find.getActionDefinitionId(), new ActionHandler(find));
    PartCommands commands = new PartCommands(site);
    menu.add(TimelineMenu.Group.SEARCH, find);
    menu.add(TimelineMenu.Group.SEARCH, commands.add("findNext", () -> step(true)));
    menu.add(TimelineMenu.Group.SEARCH, commands.add("findPrevious", () -> step(false)));
    session.listen(
        bar,
        change -> {
          if (change == TraceSession.Change.TRACE) {
            read();
          }
        });
  }

  private Composite row(int columns) {
    Composite row = new Composite(bar, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(columns).spacing(4, 0).applyTo(row);
    return row;
  }

  /** In a narrow editor the buttons leave the fields' line for that of the status. */
  private void arrange() {
    boolean narrow = bar.getSize().x < NARROW;
    buttonRow.moveBelow(narrow ? status : fieldRow);
    GridDataFactory wide =
        GridDataFactory.fillDefaults()
            .grab(true, false)
            .align(SWT.FILL, SWT.CENTER)
            .hint(100, SWT.DEFAULT);
    wide.span(narrow ? 2 : 1, 1).applyTo(fieldRow);
    wide.span(narrow ? 1 : 2, 1).applyTo(status);
    bar.requestLayout();
  }

  private void field(String name, String tip, int width) {
    Text field = new Text(fieldRow, SWT.BORDER);
    Access.name(field, () -> name);
    field.setMessage(name);
    field.setToolTipText(tip);
    GridDataFactory.fillDefaults()
        .grab(true, false)
        .align(SWT.FILL, SWT.CENTER)
        .hint(width, SWT.DEFAULT)
        .applyTo(field);
    field.addListener(SWT.Modify, event -> read());
    field.addListener(SWT.Traverse, this::traverse);
    fields.add(field);
  }

  private void traverse(Event event) {
    if (event.detail == SWT.TRAVERSE_RETURN) {
      step((event.stateMask & SWT.SHIFT) == 0);
    } else if (event.detail == SWT.TRAVERSE_ESCAPE) {
      close();
    } else {
      return;
    }
    event.detail = SWT.TRAVERSE_NONE;
    event.doit = true;
  }

  private void button(String name, String tip, Runnable work) {
    Button button = new Button(buttonRow, SWT.PUSH);
    button.addListener(
        SWT.Traverse,
        event -> {
          if (event.detail == SWT.TRAVERSE_ESCAPE) {
            traverse(event);
          }
        });
    button.setText(name);
    button.setToolTipText(tip);
    button.addListener(SWT.Selection, event -> work.run());
  }

  private void open() {
    show(true);
    fields.get(0).selectAll();
    fields.get(0).setFocus();
  }

  private void close() {
    timeline.setFocus();
    show(false);
    setCode(CodeFilter.NONE);
  }

  private void find(CodeFilter wanted) {
    fields.forEach(field -> field.setText(""));
    setCode(wanted);
    step(true);
  }

  private void setCode(CodeFilter other) {
    code = other;
    boolean shown = !code.equals(CodeFilter.NONE);
    String name = Labels.shorten(code.toString(), MOST_CODE_LETTERS, String::length);
    codeButton.setText("In " + name.replace("&", "&&") + "  ×");
    codeButton.setVisible(shown);
    ((GridData) codeButton.getLayoutData()).exclude = !shown;
    codeButton.requestLayout();
    read();
  }

  private void show(boolean shown) {
    if (shown != bar.getVisible()) {
      ((GridData) bar.getLayoutData()).exclude = !shown;
      bar.setVisible(shown);
      bar.getParent().layout();
      read();
    }
  }

  private void read() {
    stepper.cancel();
    try {
      criteria = SearchCriteria.parse(text(0), text(1), text(2), text(3), text(4)).withCode(code);
      say("Enter finds the next match, Shift+Enter the previous.", false);
    } catch (IllegalArgumentException e) {
      criteria = null;
      say(e.getMessage(), true);
    }
    bar.getDisplay().timerExec(TYPING_MILLIS, highlight);
  }

  private String text(int field) {
    return fields.get(field).getText();
  }

  private void highlight() {
    if (!bar.isDisposed() && session.isOpen()) {
      SearchCriteria wanted = bar.getVisible() && criteria != null ? criteria : SearchCriteria.NONE;
      if (!wanted.equals(session.look().sought())) {
        session.setLook(session.look().seeking(wanted));
      }
    }
  }

  private void step(boolean forward) {
    if (criteria == null || criteria.equals(SearchCriteria.NONE) || !session.isOpen()) {
      open();
      return;
    }
    show(true);

    Details before = session.selected();
    say("Searching…", false);
    stepper.step(
        from -> new FindMatch(criteria, session.lookSettings(), from, forward),
        forward,
        result -> {
          if (result instanceof SearchResult.NoMatch none) {
            say(none.why(), true);
          } else {
            say(describe(before, forward), false);
          }
        });
  }

  private String describe(Details before, boolean forward) {
    Drawable match = session.selected().drawable();
    String text =
        session.selected().title()
            + " on "
            + session.overview().label(match.timeline())
            + " at "
            + Times.instant(match.start());
    if (before == null) {
      return text;
    }
    if (before.drawable().equals(match)) {
      return text + " (the only match)";
    }
    long moved = match.start() - before.drawable().start();
    boolean wrapped = forward ? moved < 0 : moved > 0;
    return text + (wrapped ? " (went on from the " + (forward ? "start)" : "end)") : "");
  }

  private void say(String text, boolean problem) {
    status.setText(text.replace("&", "&&"));
    Theme theme = SwtColors.theme(status);
    status.requestLayout();
    status.setForeground(SwtColors.of(problem ? theme.alarm() : theme.text()));
  }
}
