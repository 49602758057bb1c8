package org.rankline.trace.render.painter;

import java.util.BitSet;
import java.util.List;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.Timeline;
import org.rankline.trace.render.filter.ArrowFilter;
import org.rankline.trace.render.filter.NumberList;

/** A filter of messages, applied to one trace. */
public record ArrowMatcher(ArrowFilter filter, Query query) {
  /** Whether the message at the cursor, sent by this timeline, passes. */
  public boolean passes(int sender, Cursor arrow) {
    List<Timeline> timelines = query.overview().timelines();
    return filter.passes(
            timelines.get(sender).process(), timelines.get(arrow.peer()).process(), arrow.tag())
        && (!filter.limitsSize() || filter.passesSize(arrow.number()))
        && (filter.communicator().isAll() || filter.communicator().covers(arrow.communicator()));
  }

  /** Takes out of a set of timelines those that cannot have sent a message that passes. */
  public BitSet narrow(BitSet senders) {
    if (!filter.ranks().isEmpty()) {
      BitSet chosen = timelinesOf(filter.ranks());
      boolean sending =
          filter.ends() == ArrowFilter.Ends.SENDER || filter.ends() == ArrowFilter.Ends.BOTH;
      senders.and(sending ? chosen : query.withSenders(chosen));
    }
    if (!filter.receivers().isEmpty()) {
      senders.and(query.withSenders(timelinesOf(filter.receivers())));
    }
    return senders;
  }

  private BitSet timelinesOf(NumberList processes) {
    List<Timeline> timelines = query.overview().timelines();
    BitSet chosen = new BitSet();
    for (int i = 0; i < timelines.size(); i++) {
      chosen.set(i, processes.contains(timelines.get(i).process()));
    }
    return chosen;
  }
}
