package org.rankline.trace.ui.editor;

import java.io.IOException;
import java.io.InputStream;
import org.eclipse.core.runtime.QualifiedName;
import org.eclipse.core.runtime.content.IContentDescriber;
import org.eclipse.core.runtime.content.IContentDescription;
import org.rankline.trace.ui.Installed;

/** Tells a trace from other files by its first bytes. */
public final class TraceDescriber implements IContentDescriber {
  @Override
  public int describe(InputStream contents, IContentDescription description) throws IOException {
    return Installed.traces().recognizes(contents) ? VALID : INVALID;
  }

  @Override
  public QualifiedName[] getSupportedOptions() {
    return new QualifiedName[0];
  }
}
