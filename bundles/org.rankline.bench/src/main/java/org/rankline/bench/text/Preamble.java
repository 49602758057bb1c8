package org.rankline.bench.text;

import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.rankline.bench.Measure;
import org.rankline.bench.Measure.Setting;
import org.rankline.bench.Series.Source;

/** What IMB or NetPIPE says once, at its start, of all the tables that follow. */
final class Preamble {
  /** Finds any line that {@link #take} wants. */
  static final Pattern LINE =
      Pattern.compile(
          "# +(Intel ?\\(R\\) MPI Benchmark.*)"
              + "|# *\\S*IMB-(?:MPI1|NBC|RMA|EXT|IO|MT|P2P)\\S*(.*)"
              + "|# *MPI_Datatype( for reductions)? *: *(\\w+)"
              + "|(Streaming in one direction|Passing data in both directions"
              + "|Performance measured without cache effects|Using synchronous sends"
              + "|Preposting (?:asynchronous|all) receives)");

  private static final Pattern OPTION =
      Pattern.compile("-(?:off_cache|map) +\\S+|-root_shift +(?:on|1|yes|enable)\\b");
  private static final Pattern NO_SYNC = Pattern.compile("-sync +(?:off|0|no|disable)\\b");

  /** These releases put no barrier between collective calls, and change the root at each. */
  private static final Pattern OLD_RELEASE = Pattern.compile("Suite V[23]\\.");

  private String options = "";
  private String calls = "";
  private String datatype = "";
  private String reductionDatatype = "";
  private String netPipeMode = "";

  /** Whether the line is the first of a run of IMB. */
  static boolean startsRun(MatchResult line) {
    return line.group(1) != null;
  }

  void take(MatchResult line) {
    if (line.group(1) != null) {
      calls = OLD_RELEASE.matcher(line.group(1)).find() ? "back to back, with changing root" : "";
    } else if (line.group(2) != null) {
      options =
          OPTION
              .matcher(line.group(2))
              .results()
              .map(option -> option.group().replaceAll(" +", " "))
              .sorted()
              .collect(Collectors.joining(" "));
      calls = NO_SYNC.matcher(line.group(2)).find() ? Measure.BACK_TO_BACK : calls;
    } else if (line.group(3) != null) {
      reductionDatatype = line.group(4);
    } else if (line.group(4) != null) {
      datatype = line.group(4);
    } else {
      netPipeMode += (netPipeMode.isEmpty() ? "" : ", ") + line.group(5).toLowerCase(Locale.ROOT);
    }
  }

  /** The settings of a table that starts now. A run of NetPIPE has only one. */
  Map<Setting, String> settings(String title, Source source) {
    Map<Setting, String> settings = new EnumMap<>(Setting.class);
    if (source == Source.NETPIPE) {
      settings.put(Setting.OPTIONS, netPipeMode);
      netPipeMode = "";
    } else if (source == Source.IMB) {
      settings.put(Setting.OPTIONS, options);
      boolean reduces = title.matches("(?i).*(reduce|accumulate).*");
      settings.put(Setting.DATATYPE, reduces ? reductionDatatype : datatype);
      if (title.matches("(?i).*(bcast|reduce|gather|scatter|alltoall).*")) {
        settings.put(Setting.CALLS, calls.isEmpty() ? Measure.SEPARATED : calls);
      }
    }
    settings.values().removeIf(String::isEmpty);
    return settings;
  }
}
