package org.rankline.trace.model;

import org.rankline.trace.CodePlace;
import org.rankline.trace.Frame;
import org.rankline.trace.SourceLine;

/**
 * What the frames with one name, module and file share.
 *
 * @param line the lowest that any of them has; 0 if none has one
 */
public record CodeFunction(String name, String module, String file, int line, Frame.Kind kind) {
  public CodePlace place() {
    return new CodePlace(name, module, new SourceLine(file, line));
  }
}
