#include "driver/runs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <map>

namespace quartet::driver {
namespace {

const Names hardware_names{"cpu", "gpu"};
const Names platform_names{"cpu",    "gpu",      "gpu_aware_mpi", "version",
                           "commit", "compiler", "build_type",    "flags",
                           "kokkos", "mpi",      "executable"};

/// Gives the pool what any of its processes knows, apart from times and dates.
void merge_notes(const std::vector<Run*>& records, Run& pool) {
  std::map<std::string, Property> environment(pool.environment.begin(), pool.environment.end());
  for (const Run* record : records) {
    if (!pool.grown_from)
      std::tie(pool.grow, pool.grown_from) = std::tie(record->grow, record->grown_from);
    if (!pool.ceilings) pool.ceilings = record->ceilings;
    for (const auto& [name, value] : record->environment) {
      Property& merged = environment.try_emplace(name, value).first->second;
      if (name == "date" || merged == value) continue;
      const std::string values = exact_text(merged);
      if (values.find(exact_text(value)) == std::string::npos)
        merged = values + " and " + exact_text(value);
    }
    for (const std::string& caution : record->cautions) {
      if (std::count(pool.cautions.begin(), pool.cautions.end(), caution) == 0)
        pool.cautions.push_back(caution);
    }
  }
  pool.environment.assign(environment.begin(), environment.end());
}

/// Makes one of the records stand for them all, and returns it.
Run* pool_of(const std::vector<Run*>& records) {
  if (const auto broken = those(records, std::mem_fn(&Run::broke)); !broken.empty())
    return broken[0];
  std::vector<Run*> passed = those(records, std::mem_fn(&Run::passed));
  if (passed.size() < 2) return passed.empty() ? records[0] : passed[0];
  std::stable_sort(passed.begin(), passed.end(),
                   [](const Run* a, const Run* b) { return a->medians[0] < b->medians[0]; });
  std::vector<double> medians(passed.size());
  for (std::size_t i = 0; i < passed.size(); ++i) medians[i] = passed[i]->medians[0];
  Run* const pool = passed[(passed.size() - 1) / 2];
  pool->medians = medians;
  merge_notes(passed, *pool);
  return pool;
}

/// Labels the pools of one variant on one job by the width and the tuning values that differ.
void label_tunings(const std::vector<Run*>& pools) {
  const Names names = varying_tuning({pools.begin(), pools.end()});
  const bool widths_vary = varies(pools, [](const Run& run) { return run.config.simd_bits; });
  for (Run* pool : pools) {
    const std::string tuning = exact_text(pool->tuning, &names);
    if (widths_vary)
      pool->tuning_label =
          fmt::format("simd {}{}", pool->config.simd_bits, tuning.empty() ? "" : ", ");
    pool->tuning_label += tuning;
  }
}

/// Labels the pools of one app on one space by the parts of their platforms that differ.
void label_platforms(const std::vector<Run*>& pools) {
  std::vector<const Properties*> environments;
  for (const auto& alike : grouped(pools, std::mem_fn(&Run::platform))) {
    if (!alike[0]->environment.empty()) environments.push_back(&alike[0]->environment);
  }
  Names names;
  for (const std::string& name : varying_names(environments)) {
    if (platform_names.count(name) > 0) names.insert(name);
  }
  for (Run* pool : pools) pool->platform_label = exact_text(pool->environment, &names);
}

/// Gives the least time that the run's kernels could take, as a share of the time of its solve.
std::string share_of_ceiling(const Run& run) {
  if (!run.ceilings || !run.passed()) return "-";
  double least = 0;
  for (const KernelFigures& kernel : run.timing.kernels)
    least += run.ceilings->least_seconds(kernel, static_cast<double>(run.peak_bytes));
  return fmt::format("{:.0f}%", 100 * least / run.seconds());
}

}  // namespace

Run::Run(Record record) : Record(std::move(record)), problem_text(exact_text(problem)) {
  if (ran()) medians = {seconds()};
  result = Properties();
  checks = std::vector<Check>();
}

bool Run::is_oversubscribed() const {
  return std::any_of(cautions.begin(), cautions.end(), [](const std::string& caution) {
    return caution == "more threads than cores" || caution == "ranks sharing cores";
  });
}

std::string Run::job() const {
  return key_of(app, config.space.name, bytes_of(config.precision), config.threads, ranks,
                problem_text);
}

std::string Run::configuration() const { return key_of(job(), config.variant, config.simd_bits); }

std::string Run::hardware() const { return exact_text(environment, &hardware_names); }

std::string Run::platform() const { return exact_text(environment, &platform_names); }

std::string Run::resources() const {
  const std::string precision = name_of(config.precision, precision_names);
  return config.space.name + (config.precision == Precision::float64 ? "" : ", " + precision) +
         (config.threads == 1 ? "" : fmt::format(", {} threads", config.threads)) +
         (ranks == 1 ? "" : fmt::format(", {} ranks", ranks));
}

std::string Run::reason_and_problem() const {
  return reason.empty() ? problem_text : with_label(reason, problem_text);
}

Names varying_tuning(const Group& runs) {
  std::vector<const Properties*> tunings;
  for (const Run* run : runs) {
    if (run->ran()) tunings.push_back(&run->tuning);
  }
  return varying_names(tunings);
}

std::vector<Run> pooled(std::vector<Run> records) {
  const auto by_pool = [](const Run& run) {
    return key_of(run.configuration(), exact_text(run.tuning), run.platform());
  };
  const auto by_variant = [](const Run& run) { return key_of(run.job(), run.config.variant); };
  const auto by_space = [](const Run& run) { return key_of(run.app, run.config.space.name); };
  std::vector<Run*> pools;
  for (const auto& alike : grouped(pointers_to(records), by_pool)) pools.push_back(pool_of(alike));
  for (const auto& alike : grouped(pools, by_variant)) label_tunings(alike);
  for (const auto& alike : grouped(pools, by_space)) label_platforms(alike);
  std::vector<Run> runs;
  runs.reserve(pools.size());
  for (Run* pool : pools) runs.push_back(std::move(*pool));
  return runs;
}

std::vector<std::optional<double>> ratios_to_baseline(const std::vector<Run>& runs) {
  const auto key = [](const Run& run) { return key_of(run.job(), run.platform()); };
  std::unordered_map<std::string, double> baselines;
  for (const Run& run : runs) {
    if (run.passed() && run.config.variant == run.baseline)
      baselines.try_emplace(key(run), run.pooled_rate());
  }
  std::vector<std::optional<double>> ratios;
  for (const Run& run : runs) {
    const auto baseline = baselines.find(key(run));
    std::optional<double>& ratio = ratios.emplace_back();
    if (run.passed() && baseline != baselines.end()) ratio = run.pooled_rate() / baseline->second;
  }
  return ratios;
}

Table summary_table(const std::vector<Run>& runs) {
  Table rows{{"app", "variant", "on", "validation", "rate", "to baseline", "of ceiling", "cautions",
              "problem"}};
  const auto ratios = ratios_to_baseline(runs);
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const Run& run = runs[i];
    rows.push_back({run.app, run.labelled_variant(), run.labelled_resources(),
                    name_of(run.status, status_names),
                    run.passed() ? fmt::format("{:.2e} {}", run.pooled_rate(), run.rate_unit) : "-",
                    ratios[i] ? fmt::format("{:.2f}x", *ratios[i]) : "-", share_of_ceiling(run),
                    fmt::format("{}", fmt::join(run.cautions, "; ")), run.reason_and_problem()});
  }
  return rows;
}

std::string format_text_table(const Table& table) { return format_table(table, table[0].size()); }

}  // namespace quartet::driver
