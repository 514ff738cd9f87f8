#include "driver/scaling.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <map>

#include "common/base/units.hpp"

namespace quartet::driver {
namespace {

bool cores_vary(const Group& runs) { return varies(runs, std::mem_fn(&Run::cores)); }

Series series_of(Group runs, bool weak, const std::string& tuning_label) {
  std::stable_sort(runs.begin(), runs.end(),
                   [](const Run* a, const Run* b) { return a->cores() < b->cores(); });
  const auto counts = [](const Run* run) { return run->passed() && !run->is_oversubscribed(); };
  const auto base = std::find_if(runs.begin(), runs.end(), counts);
  Series series{weak, {}, tuning_label};
  for (const Run* run : runs) {
    ScalingPoint& point = series.points.emplace_back(ScalingPoint{run, std::nullopt, 1});
    if (!counts(run)) continue;
    point.speed_up = run->pooled_rate() / (*base)->pooled_rate();
    point.ideal = static_cast<double>(run->cores()) / static_cast<double>((*base)->cores());
  }
  return series;
}

/// An app may choose another tuning for each number of cores, which must not split a study. So a
/// study is split only by values that differ between runs on the same cores, and only if every part
/// is still a series.
void add_series(const Group& study, bool weak, std::vector<Series>& found) {
  Names chosen;
  for (const Group& point : grouped(study, std::mem_fn(&Run::resources)))
    chosen.merge(varying_tuning(point));
  const auto label = [&](const Run& run) { return exact_text(run.tuning, &chosen); };
  const std::vector<Group> parts = grouped(study, label);
  if (std::all_of(parts.begin(), parts.end(), cores_vary)) {
    for (const Group& part : parts) found.push_back(series_of(part, weak, label(*part[0])));
  } else {
    found.push_back(series_of(study, weak, ""));
  }
}

}  // namespace

std::string Series::title() const {
  const Run& first = *points[0].run;
  return fmt::format(
      "{} {} on {}, {} scaling", first.app, with_label(first.config.variant, tuning_label),
      with_label(first.config.space.name, first.platform_label), weak ? "weak" : "strong");
}

std::vector<Series> find_series(const std::vector<Run>& runs) {
  std::map<std::pair<bool, std::string>, Group> studies;
  for (const Run& run : runs) {
    const Config& config = run.config;
    const std::string code =
        key_of(run.app, config.variant, config.space.name,
               name_of(config.precision, precision_names), config.simd_bits, run.platform());
    studies[{false, key_of(code, run.problem_text)}].push_back(&run);
    if (!run.grown_from) continue;
    const double work_per_core = static_cast<double>(run.grow) / static_cast<double>(run.cores());
    studies[{true, key_of(code, *run.grown_from, work_per_core)}].push_back(&run);
  }
  std::vector<Series> found;
  for (const auto& [key, study] : studies) {
    if (cores_vary(study)) add_series(study, key.first, found);
  }
  return found;
}

Table scaling_table(const Series& series) {
  Table rows{{"ranks", "threads", "validation", "time", "speed-up", "efficiency", "communication",
              "cautions", "tuning", "problem"}};
  Group runs;
  for (const ScalingPoint& point : series.points) runs.push_back(point.run);
  const Names varying = varying_tuning(runs);
  for (const auto& [pointer, speed_up, ideal] : series.points) {
    const Run& run = *pointer;
    const std::string cautions = fmt::format("{}{}", run.is_oversubscribed() ? "not counted: " : "",
                                             fmt::join(run.cautions, "; "));
    rows.push_back({std::to_string(run.ranks), std::to_string(run.config.threads),
                    name_of(run.status, status_names),
                    run.passed() ? format_seconds(run.pooled_seconds()) : "-",
                    speed_up ? fmt::format("{:.2f}x", *speed_up) : "-",
                    speed_up ? fmt::format("{:.0f}%", 100 * *speed_up / ideal) : "-",
                    run.passed()
                        ? fmt::format("{:.1f}%", 100 * run.timing.communication / run.seconds())
                        : "-",
                    cautions, exact_text(run.tuning, &varying), run.reason_and_problem()});
  }
  return rows;
}

}  // namespace quartet::driver
