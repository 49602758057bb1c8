package org.rankline.trace.ui.source;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.Position;
import org.eclipse.jface.text.source.Annotation;
import org.eclipse.jface.text.source.IAnnotationModelExtension;
import org.rankline.trace.service.source.LineMark;

/**
 * The marks in one open file. They are annotations, which no file and no workspace keeps. A line
 * that has had a mark is followed while the user edits.
 */
final class MarkedFile {
  private static final String TYPE = "org.rankline.trace.ui.cost";

  private final IDocument document;
  private final IAnnotationModelExtension model;

  /** Where each recorded line that has had a mark is now. */
  private final Map<Integer, Position> lines = new HashMap<>();

  private Annotation[] shown = {};

  MarkedFile(IDocument document, IAnnotationModelExtension model) {
    this.document = document;
    this.model = model;
  }

  /** Replaces the marks, and adds the remark to the text of each. */
  void show(List<LineMark> marks, String remark) {
    Map<Annotation, Position> added = new HashMap<>();
    for (LineMark mark : marks) {
      Position at = lines.computeIfAbsent(mark.line(), this::follow);
      if (!at.isDeleted()) {
        added.put(
            new Annotation(TYPE + mark.strength(), false, mark.text() + remark),
            new Position(at.offset, at.length));
      }
    }
    model.replaceAnnotations(shown, added);
    shown = added.keySet().toArray(Annotation[]::new);
  }

  private Position follow(int line) {
    Position position = new Position(0);
    try {
      IRegion region = document.getLineInformation(line - 1);
      position.setOffset(region.getOffset());
      position.setLength(region.getLength());
      document.addPosition(position);
    } catch (BadLocationException pastTheEnd) {
      position.delete();
    }
    return position;
  }

  /** The number in the recording of a line of the editor; both count from 1. */
  int recordedLine(int line) {
    return lines.keySet().stream()
        .filter(recorded -> presentLine(recorded) == line)
        .findFirst()
        .orElse(line);
  }

  /** The reverse; a line that is not followed keeps its number. */
  int presentLine(int recorded) {
    Position at = lines.get(recorded);
    try {
      return at == null || at.isDeleted() ? recorded : document.getLineOfOffset(at.offset) + 1;
    } catch (BadLocationException e) {
      return recorded;
    }
  }

  void remove() {
    show(List.of(), "");
    lines.values().forEach(document::removePosition);
    lines.clear();
  }
}
