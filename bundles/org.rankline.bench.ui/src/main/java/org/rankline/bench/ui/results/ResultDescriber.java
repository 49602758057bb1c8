package org.rankline.bench.ui.results;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import org.eclipse.core.runtime.QualifiedName;
import org.eclipse.core.runtime.content.IContentDescriber;
import org.eclipse.core.runtime.content.IContentDescription;
import org.rankline.bench.file.ResultFile;

/** Tells a result file from other JSON by its first bytes. */
public final class ResultDescriber implements IContentDescriber {
  private static final int HEAD_BYTES = 512;
  private static final Pattern SIGN =
      Pattern.compile(
          "\"format\"\\s*:\\s*\"" + ResultFile.FORMAT + "\"|\"reports\"\\s*:\\s*\\[.*\"pes\"\\s*:",
          Pattern.DOTALL);

  @Override
  public int describe(InputStream contents, IContentDescription description) throws IOException {
    String head = new String(contents.readNBytes(HEAD_BYTES), StandardCharsets.UTF_8);
    return SIGN.matcher(head).find() ? VALID : INVALID;
  }

  @Override
  public QualifiedName[] getSupportedOptions() {
    return new QualifiedName[0];
  }
}
