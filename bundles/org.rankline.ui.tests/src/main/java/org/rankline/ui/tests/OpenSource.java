package org.rankline.ui.tests;

import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.ITextSelection;
import org.eclipse.jface.text.source.Annotation;
import org.eclipse.jface.text.source.IAnnotationModel;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Control;
import org.eclipse.ui.IURIEditorInput;
import org.eclipse.ui.texteditor.ITextEditor;

/** A text editor in the test's workbench, seen from outside. */
record OpenSource(ITextEditor editor) {
  private static final String MARK = "org.rankline.trace.ui.cost";

  /** Waits until the file's editor is the active one, at this line. */
  static OpenSource await(Path file, int line) {
    Ui.waitUntil(
        file + ":" + line,
        () ->
            Ui.page().getActivePart() instanceof ITextEditor active
                && Path.of(((IURIEditorInput) active.getEditorInput()).getURI()).equals(file)
                && ((ITextSelection) active.getSelectionProvider().getSelection()).getStartLine()
                    == line - 1);
    return new OpenSource((ITextEditor) Ui.page().getActivePart());
  }

  IDocument document() {
    return editor.getDocumentProvider().getDocument(editor.getEditorInput());
  }

  StyledText text() {
    return (StyledText) editor.getAdapter(Control.class);
  }

  /** Our marks, by line. */
  Map<Integer, Annotation> marks() {
    IAnnotationModel model =
        editor.getDocumentProvider().getAnnotationModel(editor.getEditorInput());
    Map<Integer, Annotation> marks = new TreeMap<>();
    for (var all = model.getAnnotationIterator(); all.hasNext(); ) {
      Annotation mark = all.next();
      try {
        if (mark.getType().startsWith(MARK)) {
          marks.put(document().getLineOfOffset(model.getPosition(mark).offset) + 1, mark);
        }
      } catch (BadLocationException e) {
        throw new AssertionError(e);
      }
    }
    return marks;
  }

  /** That of the line's mark, from 1; 0 if it has none. */
  int strength(int line) {
    Annotation mark = marks().get(line);
    return mark == null ? 0 : Integer.parseInt(mark.getType().substring(MARK.length()));
  }

  /** The text of the line's mark; empty if it has none. */
  String hover(int line) {
    Annotation mark = marks().get(line);
    return mark == null ? "" : mark.getText();
  }
}
