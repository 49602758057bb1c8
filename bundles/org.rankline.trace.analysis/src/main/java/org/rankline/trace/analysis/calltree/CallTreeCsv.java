package org.rankline.trace.analysis.calltree;

import java.io.IOException;
import org.rankline.core.Csv;
import org.rankline.trace.SourceLine;
import org.rankline.trace.model.Times;

/** Writes a call tree as CSV: a row for each node, after its parent's, with times in seconds. */
public final class CallTreeCsv {
  private static final String HEADER =
      "id,parent,depth,name,kind,module,file,line,total,own,totalMargin,ownMargin,samples,calls,"
          + "waiting,caused,least,leastProcess,mean,most,mostProcess,childrenLeftOut";

  private final boolean waits;
  private final Csv csv;
  private int rows;

  private CallTreeCsv(CallTree tree, Appendable out) throws IOException {
    waits = tree.hasWaits();
    csv = new Csv(out, HEADER.split(",", -1));
  }

  public static void write(CallTree tree, Appendable out) throws IOException {
    new CallTreeCsv(tree, out).write(tree.top(), 0, 0);
  }

  private void write(CallNode node, int parent, int depth) throws IOException {
    int id = ++rows;
    Procedure procedure = node.step().procedure();
    SourceLine source = node.place().source();
    Figures figures = node.figures();
    Spread spread = node.spread();
    csv.row(
        id,
        parent > 0 ? parent : "",
        depth,
        procedure.name(),
        node.step().isLine() ? "line" : procedure.kind().word(),
        procedure.module(),
        source.file(),
        source.line() > 0 ? source.line() : "",
        Times.seconds(figures.total()),
        Times.seconds(figures.own()),
        Times.seconds(figures.totalMargin()),
        Times.seconds(figures.ownMargin()),
        figures.samples(),
        figures.calls() > 0 ? figures.calls() : "",
        waits ? Times.seconds(figures.waiting()) : "",
        waits ? Times.seconds(figures.caused()) : "",
        Times.seconds(spread.least()),
        spread.leastProcess(),
        Times.seconds(spread.mean()),
        Times.seconds(spread.most()),
        spread.mostProcess(),
        node.more());
    for (CallNode child : node.children()) {
      write(child, id, depth + 1);
    }
  }
}
