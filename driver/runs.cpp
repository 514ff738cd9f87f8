#include "driver/runs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>

#include "common/record/report.hpp"

namespace quartet::driver {
namespace {

const Names hardware_names{"cpu", "gpu"};
const Names platform_names{"cpu",    "gpu",      "gpu_aware_mpi", "version",
                           "commit", "compiler", "build_type",    "flags",
                           "kokkos", "mpi",      "executable"};

/// Adds what another process of the pool knows, but for its time.
void merge_notes(const Run& record, Run& pool) {
  if (pool.grow == 0)
    std::tie(pool.grow, pool.grown_from) = std::tie(record.grow, record.grown_from);
  if (!pool.ceilings) pool.ceilings = record.ceilings;
  for (const auto& [name, value] : record.environment) {
    std::string& values = pool.environment[name];
    if (name != "date" && values.find(value) == std::string::npos)
      values += (values.empty() ? "" : " and ") + value;
  }
  for (const std::string& caution : record.cautions) {
    if (std::count(pool.cautions.begin(), pool.cautions.end(), caution) == 0)
      pool.cautions.push_back(caution);
  }
}

Run pool_of(const Group& records) {
  Group passed;
  for (const Run* record : records) {
    if (record->broke()) return *record;
    if (record->passed()) passed.push_back(record);
  }
  if (passed.size() < 2) return passed.empty() ? *records[0] : *passed[0];
  std::stable_sort(passed.begin(), passed.end(),
                   [](const Run* a, const Run* b) { return a->medians[0] < b->medians[0]; });
  Run pool = *passed[(passed.size() - 1) / 2];
  pool.medians.clear();
  for (const Run* record : passed) {
    pool.medians.push_back(record->medians[0]);
    merge_notes(*record, pool);
  }
  return pool;
}

/// Labels the pools of one variant on one job by the width and the tuning values that differ.
void label_tunings(const std::vector<Run*>& pools) {
  const Names names = varying_tuning({pools.begin(), pools.end()});
  const bool widths_vary = std::any_of(
      pools.begin(), pools.end(), [&](const Run* pool) { return pool->simd != pools[0]->simd; });
  for (Run* pool : pools) {
    const std::string tuning = describe(pool->tuning, names);
    if (widths_vary)
      pool->tuning_label = fmt::format("simd {}{}", pool->simd, tuning.empty() ? "" : ", ");
    pool->tuning_label += tuning;
  }
}

/// Labels the pools of one app on one space by the parts of their platforms that differ.
void label_platforms(const std::vector<Run*>& pools) {
  std::vector<Traits> environments;
  for (const auto& alike : grouped(pools, std::mem_fn(&Run::platform))) {
    if (!alike[0]->environment.empty()) environments.push_back(alike[0]->environment);
  }
  Names names;
  for (const std::string& name : varying_names(environments)) {
    if (platform_names.count(name) > 0) names.insert(name);
  }
  for (Run* pool : pools) pool->platform_label = describe(pool->environment, names);
}

}  // namespace

bool Run::is_oversubscribed() const {
  return std::any_of(cautions.begin(), cautions.end(), [](const std::string& caution) {
    return caution == "more threads than cores" || caution == "ranks sharing cores";
  });
}

std::optional<double> Run::share_of_ceiling() const {
  if (!ceilings || !passed()) return std::nullopt;
  double least = 0;
  for (const KernelFigures& kernel : kernels) least += ceilings->least_seconds(kernel, peak_bytes);
  return least / kernels_seconds;
}

std::string Run::job() const {
  return fmt::format("{}\n{}\n{}\n{}\n{}\n{}", app, space, precision, threads, ranks, problem);
}

std::string Run::configuration() const { return fmt::format("{}\n{}\n{}", job(), variant, simd); }

std::string Run::hardware() const { return describe(environment, hardware_names); }

std::string Run::platform() const { return describe(environment, platform_names); }

std::string Run::resources() const {
  return space + (precision == "double" ? "" : ", " + precision) +
         (threads == 1 ? "" : fmt::format(", {} threads", threads)) +
         (ranks == 1 ? "" : fmt::format(", {} ranks", ranks));
}

std::string Run::labelled_variant() const { return with_label(variant, tuning_label); }

std::string Run::labelled_resources() const { return with_label(resources(), platform_label); }

std::string Run::reason_and_problem() const {
  return reason.empty() ? problem : with_label(reason, problem);
}

Group group_of(const std::vector<Run>& runs) {
  Group group;
  for (const Run& run : runs) group.push_back(&run);
  return group;
}

Names varying_tuning(const Group& runs) {
  if (runs.size() < 2) return {};
  std::vector<Traits> tunings;
  for (const Run* run : runs) {
    if (run->ran()) tunings.push_back(run->tuning);
  }
  return varying_names(tunings);
}

std::vector<Run> pooled(const std::vector<Run>& records) {
  const std::vector<Group> groups = grouped(group_of(records), [](const Run& run) {
    return run.configuration() + "\n" + describe(run.tuning) + "\n" + run.platform();
  });
  std::vector<Run> pools(groups.size());
  std::vector<Run*> all;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    pools[i] = pool_of(groups[i]);
    all.push_back(&pools[i]);
  }
  for (const auto& alike :
       grouped(all, [](const Run& run) { return run.job() + "\n" + run.variant; }))
    label_tunings(alike);
  for (const auto& alike : grouped(all, [](const Run& run) { return run.app + "\n" + run.space; }))
    label_platforms(alike);
  return pools;
}

std::vector<std::optional<double>> ratios_to_baseline(const std::vector<Run>& runs) {
  const auto key = [](const Run& run) { return run.job() + "\n" + run.platform(); };
  std::unordered_map<std::string, double> baselines;
  for (const Run& run : runs) {
    if (run.passed() && run.variant == run.baseline) baselines.try_emplace(key(run), run.rate());
  }
  std::vector<std::optional<double>> ratios;
  for (const Run& run : runs) {
    const auto baseline = baselines.find(key(run));
    std::optional<double>& ratio = ratios.emplace_back();
    if (run.passed() && baseline != baselines.end()) ratio = run.rate() / baseline->second;
  }
  return ratios;
}

Table summary_table(const std::vector<Run>& runs) {
  Table rows{{"app", "variant", "on", "validation", "rate", "to baseline", "of ceiling", "cautions",
              "problem"}};
  const auto ratios = ratios_to_baseline(runs);
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const Run& run = runs[i];
    const auto share = run.share_of_ceiling();
    rows.push_back({run.app, run.labelled_variant(), run.labelled_resources(), run.status,
                    run.passed() ? fmt::format("{:.2e} {}", run.rate(), run.unit) : "-",
                    ratios[i] ? fmt::format("{:.2f}x", *ratios[i]) : "-",
                    share ? fmt::format("{:.0f}%", 100 * *share) : "-",
                    fmt::format("{}", fmt::join(run.cautions, "; ")), run.reason_and_problem()});
  }
  return rows;
}

std::string format_text_table(const Table& table) { return format_table(table, table[0].size()); }

}  // namespace quartet::driver
