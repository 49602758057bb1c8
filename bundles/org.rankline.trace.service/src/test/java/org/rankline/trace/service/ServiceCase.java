package org.rankline.trace.service;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.core.Progress;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Theme;
import org.rankline.trace.service.view.LookSettings;

/** A test that asks one trace, which is closed after it. */
abstract class ServiceCase {
  @TempDir Path folder;
  TraceSnapshot trace;

  void make(MadeTrace.Content content) throws IOException {
    trace = MadeTrace.open(folder, content);
  }

  <A> A ask(Request<A> request) throws IOException {
    return trace.ask(request, Progress.NONE);
  }

  LookSettings plainLook() {
    return LookSettings.of(new Look(trace.overview(), Theme.LIGHT));
  }

  @AfterEach
  void closeTrace() {
    if (trace != null) {
      trace.service().close();
    }
  }
}
