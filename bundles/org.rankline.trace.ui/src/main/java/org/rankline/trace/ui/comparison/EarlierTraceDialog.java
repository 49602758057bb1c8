package org.rankline.trace.ui.comparison;

import java.io.File;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.viewers.ArrayContentProvider;
import org.eclipse.jface.viewers.LabelProvider;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.IEditorReference;
import org.eclipse.ui.IURIEditorInput;
import org.eclipse.ui.IWorkbenchPartSite;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.dialogs.ListDialog;
import org.eclipse.ui.statushandlers.StatusManager;
import org.rankline.trace.ui.TraceFiles;

/** Offers the other open traces, or any file. */
final class EarlierTraceDialog extends ListDialog {
  private static final String TITLE = "Choose the Earlier Trace";
  private static final String EDITOR = "org.rankline.trace.ui.editor";
  private static final int OTHER_FILE = IDialogConstants.CLIENT_ID;

  private EarlierTraceDialog(Shell shell, List<URI> traces) {
    super(shell);
    setTitle(TITLE);
    setMessage("Compare the active trace with:");
    setHelpAvailable(false);
    setWidthInChars(70);
    setHeightInChars(8);
    setContentProvider(ArrayContentProvider.getInstance());
    setLabelProvider(LabelProvider.createTextProvider(trace -> label((URI) trace)));
    setInput(traces);
    setInitialSelections(traces.get(0));
  }

  /** Asks for a trace beside the active one, which may be null. Null if cancelled. */
  static URI ask(IWorkbenchPartSite site, URI active) {
    List<URI> others = openTraces(site);
    others.removeIf(trace -> trace.equals(active));
    if (!others.isEmpty()) {
      EarlierTraceDialog dialog = new EarlierTraceDialog(site.getShell(), others);
      int answer = dialog.open();
      if (answer != OTHER_FILE) {
        return answer == OK && dialog.getResult().length > 0 ? (URI) dialog.getResult()[0] : null;
      }
    }
    FileDialog files = new FileDialog(site.getShell(), SWT.OPEN);
    files.setText(TITLE);
    files.setFilterPath(active == null ? null : folder(active));
    String chosen = files.open();
    return chosen == null ? null : Path.of(chosen).toUri();
  }

  private static List<URI> openTraces(IWorkbenchPartSite site) {
    List<URI> traces = new ArrayList<>();
    for (IEditorReference editor : site.getPage().getEditorReferences()) {
      try {
        if (editor.getId().equals(EDITOR)
            && editor.getEditorInput() instanceof IURIEditorInput file
            && file.getURI() != null) {
          traces.add(file.getURI());
        }
      } catch (PartInitException e) {
        StatusManager.getManager().handle(e.getStatus(), StatusManager.LOG);
      }
    }
    return traces;
  }

  private static String label(URI trace) {
    return TraceFiles.name(trace) + "  —  " + folder(trace);
  }

  private static String folder(URI trace) {
    return new File(trace.getPath()).getParent();
  }

  @Override
  protected void createButtonsForButtonBar(Composite parent) {
    createButton(parent, OTHER_FILE, "Other &File...", false);
    super.createButtonsForButtonBar(parent);
  }

  @Override
  protected void buttonPressed(int button) {
    if (button == OTHER_FILE) {
      setReturnCode(OTHER_FILE);
      close();
    } else {
      super.buttonPressed(button);
    }
  }
}
