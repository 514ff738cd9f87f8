#include "driver/scaling.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "common/record/units.hpp"

namespace quartet::driver {
namespace {

Series series_of(std::vector<Run> runs, bool weak) {
  std::stable_sort(runs.begin(), runs.end(),
                   [](const Run& a, const Run& b) { return a.cores() < b.cores(); });
  const auto counts = [](const Run& run) { return run.passed() && !run.is_oversubscribed(); };
  const auto base = std::find_if(runs.begin(), runs.end(), counts);
  Series series{weak, {}};
  for (const Run& run : runs) {
    ScalingPoint& point = series.points.emplace_back(ScalingPoint{run, std::nullopt, 1});
    if (!counts(run)) continue;
    point.speed_up = run.rate() / base->rate();
    point.ideal = static_cast<double>(run.cores()) / static_cast<double>(base->cores());
  }
  return series;
}

}  // namespace

std::vector<Series> find_series(const std::vector<Run>& runs) {
  std::map<std::pair<bool, std::string>, std::vector<Run>> groups;
  for (const Run& run : runs) {
    const std::string kernel = fmt::format("{}\n{}\n{}\n{}\n{}\n", run.app, run.variant, run.space,
                                           run.precision, run.simd);
    groups[{false, kernel + run.problem}].push_back(run);
    if (run.grow > 0)
      groups[{true, kernel + run.grown_from + "\n" +
                        fmt::format("{}", static_cast<double>(run.grow) /
                                              static_cast<double>(run.cores()))}]
          .push_back(run);
  }
  std::vector<Series> found;
  for (const auto& [key, members] : groups) {
    const auto differs = [&first = members[0]](const Run& run) {
      return run.cores() != first.cores();
    };
    if (std::any_of(members.begin(), members.end(), differs))
      found.push_back(series_of(members, key.first));
  }
  return found;
}

std::vector<std::vector<std::string>> scaling_table(const Series& series) {
  std::vector<std::vector<std::string>> rows{{"ranks", "threads", "validation", "time", "speed-up",
                                              "efficiency", "communication", "cautions"}};
  for (const auto& [run, speed_up, ideal] : series.points) {
    const std::string cautions = fmt::format("{}{}", run.is_oversubscribed() ? "not counted: " : "",
                                             fmt::join(run.cautions, "; "));
    rows.push_back(
        {std::to_string(run.ranks), std::to_string(run.threads), run.status,
         run.passed() ? format_seconds(run.seconds()) : "-",
         speed_up ? fmt::format("{:.2f}x", *speed_up) : "-",
         speed_up ? fmt::format("{:.0f}%", 100 * *speed_up / ideal) : "-",
         run.passed() ? fmt::format("{:.1f}%", 100 * run.communication / run.kernels_seconds) : "-",
         run.reason.empty() ? cautions : run.reason});
  }
  return rows;
}

}  // namespace quartet::driver
