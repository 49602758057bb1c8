package org.rankline.trace.ui.editor;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.eclipse.core.runtime.QualifiedName;
import org.eclipse.core.runtime.content.IContentDescriber;
import org.eclipse.core.runtime.content.IContentDescription;
import org.rankline.trace.formats.Formats;
import org.rankline.trace.read.TraceFormat;

/** Tells a trace from other files by its first bytes. */
public final class TraceDescriber implements IContentDescriber {
  @Override
  public int describe(InputStream contents, IContentDescription description) throws IOException {
    ByteBuffer head = ByteBuffer.wrap(contents.readNBytes(TraceFormat.HEAD_BYTES));
    boolean known =
        Formats.all().stream().anyMatch(format -> format.recognizes(head.asReadOnlyBuffer()));
    return known ? VALID : INVALID;
  }

  @Override
  public QualifiedName[] getSupportedOptions() {
    return new QualifiedName[0];
  }
}
