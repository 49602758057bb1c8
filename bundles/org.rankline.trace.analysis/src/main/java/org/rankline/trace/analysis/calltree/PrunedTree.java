package org.rankline.trace.analysis.calltree;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.calltree.Branches.Branch;

/** The weightiest nodes below one, as many as make a quick answer. */
final class PrunedTree {
  /** The top node's children may take up a quarter of an answer, and another's a twentieth. */
  private static final int TOP_PART = 4;

  private static final int OTHER_PART = 20;

  /** Bounds the work where nodes stand for many paths each, as they do bottom-up. */
  private static final int MOST_ORIGINS = 2_000_000;

  private static final int MOST_DEPTH = 200;

  private static final class Draft {
    final Branch branch;
    final int number;
    final int depth;
    final List<Draft> children = new ArrayList<>();
    int more;

    Draft(Branch branch, int number, int depth) {
      this.branch = branch;
      this.number = number;
      this.depth = depth;
    }
  }

  private final Branches branches;
  private final List<Draft> all = new ArrayList<>();

  /** Leaves out the top's first {@code skip} children, and stops at about {@code most} nodes. */
  PrunedTree(Branches branches, Branch top, int skip, int most, Progress progress) {
    this.branches = branches;
    PriorityQueue<Draft> open =
        new PriorityQueue<>(
            Comparator.comparingLong((Draft draft) -> -draft.branch.figures.weight())
                .thenComparingInt(draft -> draft.number));
    open.add(add(top, 0));
    long origins = 0;
    while (!open.isEmpty()) {
      progress.checkCancelled();
      Draft draft = open.remove();
      List<Branch> children = branches.children(draft.branch);
      int from = draft.depth == 0 ? Math.min(skip, children.size()) : 0;
      boolean room = all.size() < most && origins < MOST_ORIGINS && draft.depth < MOST_DEPTH;
      int page = draft.depth == 0 ? 1 + most / TOP_PART : room ? 1 + most / OTHER_PART : 0;
      int to = Math.min(children.size(), from + page);
      for (Branch child : children.subList(from, to)) {
        draft.children.add(add(child, draft.depth + 1));
        origins += child.origins.length;
      }
      draft.more = children.size() - to;
      open.addAll(draft.children);
    }
  }

  private Draft add(Branch branch, int depth) {
    Draft draft = new Draft(branch, all.size(), depth);
    all.add(draft);
    return draft;
  }

  /** The places that each node has the figures of. */
  List<int[]> origins() {
    return all.stream().map(draft -> draft.branch.origins).toList();
  }

  /** The top node, given the spreads of the {@link #origins}. */
  CallNode finish(Spreads spreads) {
    return finish(all.get(0), spreads);
  }

  private CallNode finish(Draft draft, Spreads spreads) {
    List<CallNode> children = new ArrayList<>();
    for (Draft child : draft.children) {
      children.add(finish(child, spreads));
    }
    Branch branch = draft.branch;
    return new CallNode(
        branch.step,
        branches.place(branch),
        branch.figures,
        spreads.of(draft.number),
        List.copyOf(children),
        draft.more);
  }
}
