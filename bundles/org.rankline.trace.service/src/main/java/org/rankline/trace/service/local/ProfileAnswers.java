package org.rankline.trace.service.local;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.rankline.core.Progress;
import org.rankline.trace.Shape;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.Tally;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Timeline;
import org.rankline.trace.render.chart.RankAmounts;
import org.rankline.trace.service.ProfileRequest;
import org.rankline.trace.service.ProfileRequest.CategoryByRank;
import org.rankline.trace.service.ProfileRequest.Profile;
import org.rankline.trace.service.ProfileRequest.ProfileByRank;
import org.rankline.trace.service.ProfileRequest.RankProfile;
import org.rankline.trace.service.view.Scope;

/** Answers each {@link ProfileRequest}. */
final class ProfileAnswers {
  private ProfileAnswers() {}

  static Object answer(ProfileRequest<?> request, Query query, boolean shifted, Progress progress) {
    if (request instanceof Profile profile) {
      return profile(query, profile.scope(), progress);
    }
    if (request instanceof ProfileByRank byRank) {
      return byRank(query, byRank.range(), tally -> true, progress);
    }
    return amounts(query, (CategoryByRank) request, shifted, progress);
  }

  static List<Tally> profile(Query query, Scope scope, Progress progress) {
    return query.profile(scope.range(), scope.timelines(query.overview()), progress);
  }

  private static List<RankProfile> byRank(
      Query query, TimeRange range, Predicate<Tally> wanted, Progress progress) {
    List<Timeline> timelines = query.overview().timelines();
    List<RankProfile> profiles = new ArrayList<>();
    for (int first = 0, end = 1; first < timelines.size(); first = end++) {
      int process = timelines.get(first).process();
      while (end < timelines.size() && timelines.get(end).process() == process) {
        end++;
      }
      List<Tally> tallies = query.profile(range, IntStream.range(first, end).toArray(), progress);
      profiles.add(
          new RankProfile(
              process,
              tallies.stream().filter(tally -> tally.count() > 0 && wanted.test(tally)).toList()));
    }
    return profiles;
  }

  private static RankAmounts amounts(
      Query query, CategoryByRank request, boolean shifted, Progress progress) {
    int category = request.category();
    Shape shape = query.overview().categories().get(category).shape();
    boolean counts = shape == Shape.EVENT || shape == Shape.ARROW && shifted;
    List<RankProfile> ranks =
        byRank(query, request.range(), tally -> tally.category() == category, progress);
    ToLongFunction<Tally> amount = counts ? Tally::count : Tally::inclusive;
    return new RankAmounts(
        ranks.stream().mapToInt(RankProfile::process).toArray(),
        ranks.stream().mapToLong(rank -> rank.tallies().stream().mapToLong(amount).sum()).toArray(),
        counts);
  }
}
