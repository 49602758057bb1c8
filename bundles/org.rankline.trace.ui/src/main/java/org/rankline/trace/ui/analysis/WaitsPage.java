package org.rankline.trace.ui.analysis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.rankline.trace.analysis.code.CallSite;
import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.analysis.report.ResultTable;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.analysis.waits.WaitTotals.By;
import org.rankline.trace.analysis.waits.WaitTotals.Share;
import org.rankline.trace.analysis.waits.WaitTotals.Total;
import org.rankline.trace.model.Times;
import org.rankline.trace.render.Look;
import org.rankline.trace.service.AnalysisRequest.LocateWait;
import org.rankline.trace.service.AnalysisRequest.SumWaits;
import org.rankline.trace.service.AnalysisRequest.WaitSums;
import org.rankline.trace.ui.BackgroundRunner;

/**
 * The waits of the run or the selected range, the longest first, with the ranks that they waited
 * for.
 */
final class WaitsPage extends RangePage {
  private static final int CAUSES = 3;

  private enum Split {
    PATTERN("Pattern", Set.of()),
    RANK("Rank", Set.of(By.RANK)),
    CALL("Call", Set.of(By.CALL)),
    SITE("Call site", Set.of(By.SITE)),
    REGION("Region", Set.of(By.REGION));

    private final String title;
    private final Set<By> by;

    Split(String title, Set<By> by) {
      this.title = title;
      this.by = by;
    }
  }

  private final Label heading;
  private final Sheet sheet;
  private final BackgroundRunner summing;
  private final BackgroundRunner going;
  private Split split = Split.PATTERN;
  private Subject subject;

  WaitsPage(Composite parent) {
    super(parent);
    Prose.label(head, SWT.NONE).setText("By");
    for (Split each : Split.values()) {
      Button button = new Button(head, SWT.RADIO);
      button.setText(each.title);
      button.setSelection(each == split);
      button.addListener(
          SWT.Selection,
          event -> {
            if (button.getSelection() && subject != null) {
              split = each;
              show(subject);
            }
          });
    }
    heading = Prose.label(head, SWT.NONE);
    sheet = new Sheet(box);
    summing = BackgroundRunner.quick("Adding up the waits", box);
    going = BackgroundRunner.quick("Going to a wait", box);
  }

  @Override
  public void clear() {
    subject = null;
    summing.cancel();
    going.cancel();
    sheet.clear();
  }

  @Override
  public void show(Subject shown) {
    subject = shown;
    Split asked = split;
    say("Adding up…");
    summing.ask(
        shown.session(),
        new SumWaits(shown.analysed().root(), shown.range(), asked.by),
        sums -> list(shown, asked, sums));
  }

  private void say(String text) {
    say(heading, "·  " + text);
  }

  private void list(Subject shown, Split by, WaitSums sums) {
    List<Total> totals =
        sums.totals().stream().sorted(Comparator.comparingLong(Total::nanos).reversed()).toList();
    List<Sheet.Row> rows = new ArrayList<>();
    for (Total total : totals.subList(0, Math.min(Sheet.MOST_ROWS, totals.size()))) {
      String bound = total.key().atMost() ? "at most " : "";
      double all =
          (double) sums.span().length() * (by == Split.RANK ? 1 : sums.span().processes().size());
      rows.add(
          new Sheet.Row(
              () ->
                  shown.goTo(
                      going,
                      (trace, progress) ->
                          trace.ask(
                              new LocateWait(shown.analysed().root(), total.worst()), progress)),
              shown.opening(total.site()),
              total.key().pattern().title(),
              where(shown, by, total),
              bound + Times.duration(total.nanos()),
              Phrases.percent(total.nanos() / all),
              String.format(Locale.ROOT, "%,d", total.count()),
              bound + Times.duration(total.worst().length()),
              causes(total)));
    }
    for (WaitPattern pattern : WaitPattern.values()) {
      if (shown.analysis().isMissing(pattern)) {
        rows.add(Sheet.Row.inert(pattern.title(), "", "not computed", "", "", "", "see the notes"));
      }
    }
    sheet.show(
        List.of(
            "Pattern",
            by == Split.PATTERN ? "Who waits most" : by.title,
            ">Waited",
            by == Split.RANK ? ">Of its time" : ">Of all time",
            ">Waits",
            ">Longest",
            "Waited for"),
        rows);
    String cut =
        String.format(Locale.ROOT, "; the longest %,d of %,d rows", Sheet.MOST_ROWS, totals.size());
    say(
        shown.describe(sums.span())
            + (totals.size() > Sheet.MOST_ROWS ? cut : totals.isEmpty() ? "; no waits found" : "")
            + shown.withoutHang());
  }

  private static String where(Subject shown, Split by, Total total) {
    Look look = shown.session().look();
    return switch (by) {
      case PATTERN, RANK -> Phrases.ranks(notable(total.victims()).mapToInt(Share::process));
      case CALL -> look.name(total.key().category());
      case SITE -> look.name(total.key().category()) + CallSite.where(total.site());
      case REGION -> total.key().region() < 0 ? "(in no region)" : look.name(total.key().region());
    };
  }

  /** Those of the shares, longest first, that have a hundredth of the first or more. */
  private static Stream<Share> notable(List<Share> shares) {
    return shares.stream().takeWhile(share -> share.nanos() >= shares.get(0).nanos() / 100);
  }

  private static String causes(Total total) {
    return notable(total.causes())
            .limit(CAUSES)
            .map(
                cause ->
                    "rank "
                        + cause.process()
                        + " ("
                        + Phrases.percent((double) cause.nanos() / Math.max(1, total.nanos()))
                        + ")")
            .collect(Collectors.joining(", "))
        + (notable(total.causes()).count() > CAUSES ? ", …" : "");
  }

  @Override
  public BackgroundRunner.Task<ResultTable> export(Subject of) {
    Set<By> by = split.by;
    return progress -> of.analysed().waitsTable(of.range(), by, progress);
  }

  @Override
  public void setFocus() {
    sheet.control().setFocus();
  }
}
