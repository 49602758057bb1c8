package org.rankline.trace.formats.common;

import org.rankline.trace.Capability;
import org.rankline.trace.Category;
import org.rankline.trace.InfoFormat;
import org.rankline.trace.read.TraceSink;

/**
 * What MPE's own categories say of a trace, in its CLOG2 files and in those converted from them.
 */
public final class MpeConventions {
  /** MPE has logged this event for as long as it has logged communicators. */
  private static final String INIT = "MPE_Comm_init";

  private static final String SENT_BY_COLLECTIVE = "send_msg_sz/p=%";

  private MpeConventions() {}

  /** Defines the category, with what follows from its name and its info. */
  public static void define(TraceSink sink, int number, Category category) {
    if (category.name().equals(INIT)) {
      sink.declare(Capability.COMMUNICATORS);
    }
    String template = category.info().template();
    InfoFormat info = new InfoFormat(template, template.startsWith(SENT_BY_COLLECTIVE) ? 0 : -1);
    sink.define(
        number,
        new Category(category.name(), category.shape(), category.color(), category.group(), info)
            .withParadigm(category.paradigm()));
  }
}
