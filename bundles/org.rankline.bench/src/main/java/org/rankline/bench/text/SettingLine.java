package org.rankline.bench.text;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.rankline.bench.Measure.Setting;

/**
 * A line between a table's title and its heading that says what is measured.
 *
 * @param start where the line's prefix ends
 * @param words how the title goes on
 */
record SettingLine(int start, Map<Setting, String> settings, String words) {
  private record Form(Pattern pattern, Function<MatchResult, SettingLine> reader) {
    Form(String regex, Function<MatchResult, SettingLine> reader) {
      this(Pattern.compile("# *" + regex, Pattern.CASE_INSENSITIVE), reader);
    }

    Form(String regex, Setting setting, String words) {
      this(
          regex,
          m ->
              new SettingLine(m.start(), Map.of(setting, m.group(1)), words.formatted(m.group(1))));
    }
  }

  private static final List<Form> FORMS =
      List.of(
          new Form("Datatype: *(\\w+)", Setting.DATATYPE, "%s"),
          new Form("MODE: *([\\w-]+)", Setting.MODE, "%s"),
          new Form("Window creation: *(\\S+)", Setting.WINDOW_CREATION, "%s"),
          new Form("Synchronization: *(\\S+)", Setting.SYNCHRONIZATION, "%s"),
          new Form(
              "Number of (?:Sender threads|forked processes in sender): *(\\d+)",
              Setting.SENDERS,
              "%s sending"),
          new Form(
              "Number of (?:Receiver threads|forked processes in receiver): *(\\d+)",
              Setting.RECEIVERS,
              "%s receiving"),
          new Form("Partitions: *(\\d+)", Setting.PARTITIONS, "%s partitions"),
          new Form(
              "(?:Send Buffer|Rank 0 Memory) on (.+?) and (?:Receive Buffer|Rank 1 Memory) on (.+)",
              SettingLine::buffers),
          new Form("\\[ *pairs: *(\\d{1,9}) *] *\\[ *window size: *(\\w+) *]", SettingLine::pairs),
          new Form("\\( *(\\d+) groups of +(\\d+) process", SettingLine::groups));

  static Optional<SettingLine> in(String line) {
    for (Form form : FORMS) {
      Matcher matcher = form.pattern().matcher(line);
      if (matcher.find()) {
        return Optional.of(form.reader().apply(matcher));
      }
    }
    return Optional.empty();
  }

  private static SettingLine buffers(MatchResult m) {
    String route = memory(m.group(1)) + " to " + memory(m.group(2));
    return new SettingLine(m.start(), Map.of(Setting.BUFFERS, route), route);
  }

  /** The letter of "HOST (H)" adds nothing, but those of "MANAGED (MD)" do. */
  private static String memory(String place) {
    return place.replaceFirst(" *\\(\\w\\).*", "").toLowerCase(Locale.ROOT);
  }

  private static SettingLine pairs(MatchResult m) {
    long pairs = Long.parseLong(m.group(1));
    return new SettingLine(
        m.start(),
        Map.of(Setting.RANKS, Long.toString(2 * pairs), Setting.WINDOW, m.group(2)),
        pairs + (pairs == 1 ? " pair" : " pairs") + ", window " + m.group(2));
  }

  private static SettingLine groups(MatchResult m) {
    return new SettingLine(
        m.start(),
        Map.of(Setting.GROUPS, m.group(1), Setting.RANKS, m.group(2)),
        m.group(1) + " groups of " + m.group(2));
  }
}
